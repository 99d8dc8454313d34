// Command goshade-lsp is what "goshade lsp" starts. See "goshade help lsp".
package main

import (
	"context"
	"log"
	"os"

	"github.com/goshade/goshade/internal/lsp"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("goshade lsp: ")
	if err := lsp.Serve(context.Background(), os.Stdin, os.Stdout); err != nil {
		log.Fatal("error: ", err)
	}
}
