// Package helper starts the programs that do goshade's heavier jobs, so that goshade itself
// links no network code and loads no shared library.
package helper

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Find returns the path of a program that is beside this one or on PATH.
func Find(program string) (string, error) {
	if own, err := os.Executable(); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(own), program)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return "", fmt.Errorf("%s is neither beside goshade nor on PATH; install it with: go install github.com/goshade/goshade/cmd/%[1]s@latest", program)
	}
	return path, nil
}

// Become hands this process's streams and exit status to a program. It returns only if that cannot start.
func Become(program string, args ...string) error {
	path, err := Find(program)
	if err != nil {
		return err
	}
	return fmt.Errorf("cannot start %s: %w", program, become(path, args))
}
