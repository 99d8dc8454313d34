package fileio

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DecodeText returns a file as UTF-8, without the marks that editors put at its ends. A byte order
// mark says that it is UTF-16. Other text is taken as it is, so comments may be in any encoding.
func DecodeText(text []byte) []byte {
	if len(text) > 0 && text[0] >= 0xEF { // every mark starts so, and most files are spared the copy
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // it replaces what is malformed
	}
	const controlZ = "\x1a"
	return bytes.TrimRight(text, "\x00"+controlZ)
}

// CheckText returns an error for a file in an encoding that DecodeText does not read.
func CheckText(text []byte) error {
	switch {
	case bytes.HasPrefix(text, []byte("\xFF\xFE\x00\x00")), bytes.HasPrefix(text, []byte("\x00\x00\xFE\xFF")):
		return errors.New("the file is UTF-32; save it as UTF-8")
	case len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0):
		return errors.New("the file looks like UTF-16 with no byte order mark; save it as UTF-8, or with the mark")
	}
	return nil
}
