// Floor copies each file to NAME.spv. No compiler written in Go could start, read and write sooner.
package main

import (
	"os"

	"github.com/goshade/goshade/internal/base/fileio"
)

func main() {
	var text []byte
	for _, path := range os.Args[1:] {
		var err error
		if text, err = fileio.Read(text, path); err != nil || new(fileio.Writer).Write(path+".spv", text) != nil {
			os.Exit(1)
		}
	}
}
