package testenv

import (
	"os"
	"testing"
)

// Contents returns what a file holds. It must be readable.
func Contents(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
