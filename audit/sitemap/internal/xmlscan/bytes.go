package xmlscan

// byteTable says for each byte whether it is in a set.
type byteTable [256]bool

func byteSet(has func(b byte) bool) *byteTable {
	var table byteTable
	for b := range table {
		table[b] = has(byte(b))
	}
	return &table
}

// span returns how many bytes at the start of data are in the set.
func (t *byteTable) span(data []byte) int {
	for i, b := range data {
		if !t[b] {
			return i
		}
	}
	return len(data)
}

var spaces = byteSet(func(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' })

func skipSpace(data []byte) []byte { return data[spaces.span(data):] }

// cutAfterSpace skips white space and then the wanted byte, if that is next.
func cutAfterSpace(data []byte, wanted byte) (rest []byte, found bool) {
	data = skipSpace(data)
	if len(data) == 0 || data[0] != wanted {
		return data, false
	}
	return data[1:], true
}
