package syntax

import (
	"encoding/binary"
	"math/bits"
)

// chunk is eight bytes of text, the first lowest. Finding where a word or a run of spaces ends
// a chunk at a time spares the processor a branch that it cannot predict.
type chunk uint64

const (
	chunkBytes = 8
	eachByte   = 0x0101_0101_0101_0101
	highBits   = 0x80 * eachByte
)

// padding follows the scanner's text, so that it can read a chunk anywhere up to the end.
const padding = "\x00\x00\x00\x00\x00\x00\x00\x00"

func chunkAt(text string, i int) chunk {
	b := text[i : i+chunkBytes] // the compiler makes one load of these
	return chunk(b[0]) | chunk(b[1])<<8 | chunk(b[2])<<16 | chunk(b[3])<<24 | chunk(b[4])<<32 | chunk(b[5])<<40 | chunk(b[6])<<48 | chunk(b[7])<<56
}

// zeros counts the bytes before the first that is not zero.
func (c chunk) zeros() int { return bits.TrailingZeros64(uint64(c)) / 8 }

// before returns the bytes before the first one that is marked.
func (c chunk) before(marks chunk) chunk { return c & ((marks&-marks)>>7 - 1) }

// headOf returns a word's first chunk, with zeros past its end.
func headOf(word string) chunk {
	var head [chunkBytes]byte
	copy(head[:], word)
	return chunk(binary.LittleEndian.Uint64(head[:]))
}

// within sets the high bit of each byte that is in a range. The chunk must be ASCII.
func (c chunk) within(low, high chunk) chunk {
	return (c + (0x80-low)*eachByte) &^ (c + (0x7f-high)*eachByte)
}

// spaces counts those that the chunk starts with.
func (c chunk) spaces() int { return (c ^ ' '*eachByte).zeros() }

// notInWord marks the bytes other than ASCII's letters, digits and underscore.
func (c chunk) notInWord() chunk {
	ascii := c &^ highBits
	return (c | ^((ascii|0x20*eachByte).within('a', 'z') | ascii.within('0', '9') | ascii.within('_', '_'))) & highBits
}

// printable counts the bytes before the first control character, or the first that is not ASCII.
func (c chunk) printable() int { return ((c - ' '*eachByte | c) & highBits).zeros() }
