package history

import (
	"crypto/sha256"
	"database/sql"
	"errors"
)

// The table texts holds each long text that many rows repeat, once. The number 0 stands for the empty text.

// textCache has the texts that this store has read or written.
type textCache struct {
	byNumber map[int64]string
	numbers  map[string]int64
}

func (c *textCache) add(number int64, text string) {
	if c.byNumber == nil {
		c.byNumber = map[int64]string{}
		c.numbers = map[string]int64{}
	}
	c.byNumber[number] = text
	c.numbers[text] = number
}

func (s *Store) text(number int64) (string, error) {
	text, known := s.texts.byNumber[number]
	if known || number == 0 {
		return text, nil
	}
	err := s.tx.QueryRow(`SELECT text FROM texts WHERE id = ?`, number).Scan(&text)
	if errors.Is(err, sql.ErrNoRows) {
		return "", errDamaged
	}
	s.texts.add(number, text)
	return text, err
}

// storeText returns the text's number, and adds the text if it is new.
func (s *Store) storeText(text string) (int64, error) {
	number, known := s.texts.numbers[text]
	if known || text == "" {
		return number, nil
	}
	digest := sha256.Sum256([]byte(text))
	err := s.tx.QueryRow(`SELECT id FROM texts WHERE sha256 = ?`, digest[:]).Scan(&number)
	if errors.Is(err, sql.ErrNoRows) {
		number, err = s.insert(`INSERT INTO texts (sha256, text) VALUES (?, ?)`, digest[:], text)
	}
	s.texts.add(number, text)
	return number, err
}
