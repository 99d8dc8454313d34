package job

import (
	"encoding/binary"

	"github.com/goshade/goshade/internal/spv/analysis"
)

// MaxBytes bounds the size of a buffer or an image.
const MaxBytes = analysis.MaxBytes

// Get reads a number of size bytes from the start of data.
func Get(data []byte, size int) uint64 {
	switch size {
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 8:
		return binary.LittleEndian.Uint64(data)
	case 2:
		return uint64(binary.LittleEndian.Uint16(data))
	}
	return uint64(data[0])
}

// Put writes a number of size bytes at the start of data.
func Put(data []byte, size int, bits uint64) {
	switch size {
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(bits))
	case 8:
		binary.LittleEndian.PutUint64(data, bits)
	case 2:
		binary.LittleEndian.PutUint16(data, uint16(bits))
	default:
		data[0] = byte(bits)
	}
}
