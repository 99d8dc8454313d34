package job

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Shader is one entry point of a valid module, specialized.
type Shader struct {
	Module *ir.Module
	Index  *ir.Index
	Entry  string
	Spec   []SpecConstant

	Main      ir.ID
	Stage     grammar.ExecutionModel
	LocalSize [3]int

	Types     []*Type        // by ID
	Values    [][]uint64     // the slots of constants, by ID
	Functions []*ir.Function // by ID; only those that the entry point reaches

	Variables []*Variable // all at module scope, used or not
	Bindings  []*Binding  // by set and number, with push constants last
}

// Load specializes a valid module and describes an entry point. The name may be empty if
// there is only one.
func Load(m *ir.Module, entry string, spec []SpecConstant) (*Shader, error) {
	s := &Shader{Module: m, Index: ir.NewIndex(m), Spec: spec, Types: make([]*Type, m.Len()), Values: make([][]uint64, m.Len())}
	if err := s.findEntry(entry); err != nil {
		return nil, err
	}
	if err := s.declareGlobals(); err != nil {
		return nil, err
	}
	if err := s.findLocalSize(); err != nil {
		return nil, err
	}
	return s, s.findVariables()
}

func (s *Shader) findEntry(name string) error {
	var names []string
	var found []ir.ID
	for _, id := range s.Module.Sections[ir.EntryPoints] {
		names = append(names, s.Module.Text(id, 2))
		if name == "" || name == names[len(names)-1] {
			found = append(found, id)
		}
	}
	switch {
	case len(names) == 0:
		return errors.New("the module has no entry point")
	case len(found) == 0:
		return fmt.Errorf("the module has no entry point %q, only %s", name, strings.Join(names, ", "))
	case len(found) > 1 && name == "":
		return fmt.Errorf("name one of the module's entry points: %s", strings.Join(names, ", "))
	case len(found) > 1:
		return fmt.Errorf("the module has entry points named %q for several stages", name)
	}
	s.Stage, s.Main, s.Entry = grammar.ExecutionModel(s.Module.Arg(found[0], 0)), s.Module.Arg(found[0], 1), s.Module.Text(found[0], 2)
	switch s.Stage {
	case grammar.ExecutionModelGLCompute, grammar.ExecutionModelFragment, grammar.ExecutionModelVertex:
		return nil
	}
	return Unsupportedf("%v shaders cannot be run, only compute, fragment and vertex shaders", s.Stage)
}

func (s *Shader) declareGlobals() (err error) {
	m, globals := s.Module, s.Module.Sections[ir.Globals]
	for _, id := range globals { // pointers first, because a struct may hold one to itself
		if m.Op(id) == grammar.OpTypePointer {
			s.Types[id] = NumberType(eval.Uint64)
			s.Types[id].ID, s.Types[id].Kind = id, Pointer
		}
	}
	for _, id := range globals {
		switch op := m.Op(id); {
		case ir.IsType(op):
			if s.Types[id], err = s.declareType(id); err != nil {
				return err
			}
		case ir.IsConstant(op) || ir.IsSpecConstant(op) || op == grammar.OpUndef:
			s.Values[id] = s.declareConstant(id)
		}
	}
	for _, id := range globals {
		if m.Op(id) == grammar.OpTypePointer {
			s.Types[id].Elem = s.Types[m.Pointee(id)]
		}
	}
	return nil
}

// Mode returns the operands of one of the entry point's execution modes.
func (s *Shader) Mode(mode grammar.ExecutionMode) (operands []ir.Word, found bool) {
	for _, id := range s.Module.Sections[ir.ExecutionModes] {
		if args := s.Module.Args(id); args[0] == s.Main && grammar.ExecutionMode(args[1]) == mode {
			return args[2:], true
		}
	}
	return nil, false
}

// maxLocalSize is far beyond any device's limit, and keeps the product from overflowing.
const maxLocalSize = 1 << 14

func (s *Shader) findLocalSize() error {
	size := [3]uint64{1, 1, 1}
	literals, _ := s.Mode(grammar.ExecutionModeLocalSize)
	for i, literal := range literals {
		size[i] = uint64(literal)
	}
	ids, _ := s.Mode(grammar.ExecutionModeLocalSizeId)
	for i, id := range ids {
		copy(size[i:i+1], s.Values[id])
	}
	for _, id := range s.Module.Sections[ir.Globals] {
		builtIn, ok := s.Index.Value(id, grammar.DecorationBuiltIn)
		if ok && grammar.BuiltIn(builtIn) == grammar.BuiltInWorkgroupSize && s.Stage == grammar.ExecutionModelGLCompute {
			copy(size[:], s.Values[id])
		}
	}
	if max(size[0], size[1], size[2]) > maxLocalSize || size[0]*size[1]*size[2]-1 >= maxLocalSize {
		return fmt.Errorf("the workgroup size is %dx%dx%d, but must come to between 1 and %d invocations", size[0], size[1], size[2], maxLocalSize)
	}
	s.LocalSize = [3]int{int(size[0]), int(size[1]), int(size[2])}
	return nil
}

// Invocations returns the size of a workgroup.
func (s *Shader) Invocations() int { return s.LocalSize[0] * s.LocalSize[1] * s.LocalSize[2] }

// unsupported is errors.ErrUnsupported with a better message.
type unsupported string

func (u unsupported) Error() string { return string(u) }
func (unsupported) Unwrap() error   { return errors.ErrUnsupported }

// Unsupportedf returns an error for a valid job that a device cannot run.
func Unsupportedf(format string, args ...any) error { return unsupported(fmt.Sprintf(format, args...)) }
