// Package spirv makes, reads, checks and changes SPIR-V modules, whoever produced them.
//
// A [Module] comes from [Decode], from [Assemble], from a [Builder] or from a compiler.
// No function here panics on a damaged or invalid module. Any number of goroutines may
// read one module, as long as none changes it. Options may always be nil, for the defaults.
package spirv

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Module is a SPIR-V module, for a shader or an OpenCL kernel. It need not be valid.
type Module ir.Handle

func wrap(m *ir.Module) *Module { return (*Module)(m.Handle()) }

func (m *Module) ir() *ir.Module { return (*ir.Handle)(m).Module() }

func orZero[Options any](options *Options) *Options {
	if options == nil {
		return new(Options)
	}
	return options
}

// Version is a version of SPIR-V, as a module's header holds it.
type Version uint32

// The versions of SPIR-V.
const (
	Version1_0 Version = 0x10000 + iota<<8
	Version1_1
	Version1_2
	Version1_3
	Version1_4
	Version1_5
	Version1_6
)

// String returns the version as in "1.3".
func (v Version) String() string { return grammar.Version(v).String() }

// Version returns the version in the module's header.
func (m *Module) Version() Version { return Version(m.ir().Version) }

// Clone returns a copy that can be changed without changing m.
func (m *Module) Clone() *Module { return wrap(m.ir().Clone()) }

// DecodeError says where and why a binary cannot be read.
type DecodeError struct {
	Word    int // offset from the start of the binary, in 32-bit words
	Message string
}

func (e *DecodeError) Error() string { return fmt.Sprintf("word %d: %s", e.Word, e.Message) }

// Decode reads a binary in either byte order. It checks only that each instruction fits the
// grammar, and keeps no reference to data.
//
// An error is a [*DecodeError]. With it comes the part of the module before the damage, if
// the header is whole, which is of use only to [Module.Disassemble].
func Decode(data []byte) (*Module, error) {
	m, err := ir.Decode(data)
	if damage, ok := errors.AsType[*ir.DecodeError](err); ok {
		err = &DecodeError{damage.Word, damage.Reason}
	}
	if m == nil {
		return nil, err
	}
	return wrap(m), err
}

// Encode returns the module's binary. A decoded module that has not been changed gives the
// bytes it came from. It fails only if an instruction is too long for SPIR-V to hold.
func (m *Module) Encode() ([]byte, error) { return m.ir().Encode() }
