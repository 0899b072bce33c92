package sheet

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEmptyTextIsASavedResult(t *testing.T) {
	for cell, isUnsaved := range map[string]bool{
		`<c r="A1"><f>B1</f><v /></c>`:             true,
		`<c r="A1"><f>B1</f><v></v></c>`:           true,
		`<c r="A1" t="str"><f>B1</f></c>`:          true,
		`<c r="A1" t="str"><f>B1</f><v></v></c>`:   false,
		`<c r="A1" t="str"><f>B1</f><v>a</v></c>`:  false,
		`<c r="A1"><f aca="0">B1</f><v>12</v></c>`: false,
	} {
		assert.Equal(t, isUnsaved, hasUnsavedFormulas([]byte(cell)), cell)
	}
}
