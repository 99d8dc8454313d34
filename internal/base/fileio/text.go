package fileio

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
)

// DecodeText returns a file as UTF-8, without the marks that editors put at its ends.
func DecodeText(text []byte) []byte {
	if order := utf16Order(text); order != nil {
		units := make([]uint16, len(text)/2)
		for i := range units {
			units[i] = order.Uint16(text[2*i:])
		}
		text = []byte(string(utf16.Decode(units)))
	}
	const controlZ = "\x1a"
	return bytes.TrimRight(bytes.TrimPrefix(text, []byte("\uFEFF")), "\x00"+controlZ)
}

// utf16Order knows UTF-16 by its byte order mark, or by two ASCII characters. It returns nil for other text.
func utf16Order(text []byte) binary.ByteOrder {
	for _, order := range [...]binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		isASCII := func(at int) bool { return at+2 <= len(text) && order.Uint16(text[at:])-1 < 0x7f }
		if len(text) >= 2 && order.Uint16(text) == 0xFEFF || isASCII(0) && isASCII(2) {
			return order
		}
	}
	return nil
}
