package main

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
)

// wordFormat is how a binary's words are written, for a C program to include.
type wordFormat struct {
	style    wordStyle
	variable string
}

type wordStyle uint8

const (
	binaryWords  wordStyle = iota
	listedWords            // glslc's num
	bracedWords            // glslc's c
	glslangWords           // glslang's -x, and with a variable its --vn
)

func (f *wordFormat) set(name string) error {
	switch name {
	case "bin":
		f.style = binaryWords
	case "num":
		f.style = listedWords
	case "c":
		f.style = bracedWords
	default:
		return fmt.Errorf("unknown format %q; the formats are bin, c and num", name)
	}
	return nil
}

func (f *wordFormat) apply(module []byte) []byte {
	switch {
	case f.style == binaryWords:
		return module
	case f.style == listedWords:
		return wordsAsText(module, "", 4, ",\n", "\n")
	case f.style == bracedWords:
		return wordsAsText(module, "{", 4, ",\n", "}\n")
	case f.variable == "":
		return wordsAsText(module, "\t", 8, ",\n\t", "\n")
	}
	return wordsAsText(module, "#pragma once\nconst uint32_t "+f.variable+"[] = {\n\t", 8, ",\n\t", "\n};\n")
}

func wordsAsText(module []byte, head string, perLine int, lineBreak, tail string) []byte {
	text := append(make([]byte, 0, 3*len(module)+len(head)+len(tail)), head...)
	for i := range len(module) / 4 {
		switch {
		case i%perLine != 0:
			text = append(text, ',')
		case i > 0:
			text = append(text, lineBreak...)
		}
		var word [4]byte
		binary.BigEndian.PutUint32(word[:], binary.LittleEndian.Uint32(module[4*i:]))
		text = hex.AppendEncode(append(text, "0x"...), word[:])
	}
	return append(text, tail...)
}
