// Package gofile writes the Go source that the project's generators make.
package gofile

import (
	"fmt"
	"go/format"
	"os"
)

// Write formats source and stores it at path.
func Write(path string, source []byte) error {
	formatted, err := format.Source(source)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, formatted, 0o644)
}
