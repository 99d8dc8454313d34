package spirv

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// AssembleOptions controls [Assemble].
type AssembleOptions struct {
	// Version goes in the header. Zero means the one in a leading "; Version: 1.3" comment,
	// or else the latest.
	Version Version
	// PreserveNumericIDs makes %7 the id 7. Other names fill the gaps.
	PreserveNumericIDs bool
}

// SyntaxError says where and why a text cannot be assembled.
type SyntaxError struct {
	Line, Column int // from one; the column counts bytes
	Message      string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// Assemble reads the text form of Khronos's tools. It does not validate.
//
// An error is a [*SyntaxError] or, if raw words such as !7 break the grammar, a [*DecodeError].
func Assemble(text string, options *AssembleOptions) (*Module, error) {
	options = orZero(options)
	data, err := asm.Assemble([]byte(text), asm.Options{Version: grammar.Version(options.Version), PreserveIDs: options.PreserveNumericIDs})
	if syntax, ok := errors.AsType[*asm.Error](err); ok {
		return nil, &SyntaxError{syntax.Line, syntax.Column, syntax.Reason}
	}
	m, err := Decode(data)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// DisassembleOptions controls [Module.Disassemble].
type DisassembleOptions struct {
	RawIDs bool // write %12 in place of friendly names such as %v4float
	Color  bool // add escape sequences for a terminal
}

// Disassemble returns the module in the text form of Khronos's tools.
func (m *Module) Disassemble(options *DisassembleOptions) string {
	options = orZero(options)
	return asm.Disassemble(m.ir(), asm.Style{RawIDs: options.RawIDs, Color: options.Color})
}

// String returns the disassembly, with friendly names.
func (m *Module) String() string { return m.Disassemble(nil) }
