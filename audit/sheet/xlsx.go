package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// OpenWorkbook opens an .xlsx file in memory, within the size limit.
func OpenWorkbook(content []byte) (*excelize.File, error) {
	limits := excelize.Options{UnzipSizeLimit: MaxUnzippedSize, UnzipXMLSizeLimit: MaxUnzippedSize}
	book, err := excelize.OpenReader(bytes.NewReader(content), limits)
	if err == nil {
		return book, nil
	}
	// Excelize has no error value for this case.
	if strings.Contains(err.Error(), "unzip size") {
		return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", MaxUnzippedSize>>20)
	}
	return nil, errors.New("it is not an .xlsx workbook, or is damaged or has a password; save it again as .xlsx")
}

// EachRow calls visit with the number and the cells of each row of a sheet.
func EachRow(book *excelize.File, sheet string, visit func(number int, cells []string) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return damagedSheetError(sheet)
	}
	defer rows.Close()
	number := 0
	for rows.Next() {
		number++
		cells, err := rows.Columns()
		if err != nil {
			return damagedSheetError(sheet)
		}
		if err := visit(number, cells); err != nil {
			return err
		}
	}
	if rows.Error() != nil {
		return damagedSheetError(sheet)
	}
	return nil
}

func damagedSheetError(sheet string) error {
	return fmt.Errorf("its sheet %s is damaged; save it again as .xlsx", words.Quote(sheet))
}
