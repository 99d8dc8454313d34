package job

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Shader is one entry point of a valid module, specialized. It is safe for concurrent use.
type Shader struct {
	*analysis.Info
	Source *Source
	Entry  analysis.EntryPoint
	Spec   []SpecConstant

	Stage     grammar.ExecutionModel
	LocalSize [3]int
	Reached   []*ir.Function // by the entry point, callees first
	Calls     analysis.CallGraph

	Variables []*Variable // all at module scope, used or not
	Bindings  []*Binding  // by set and number, with push constants last

	targets []Target
	named   map[string][]Target
}

// SpecConstant is the value that a job gives a specialization constant.
type SpecConstant struct {
	analysis.Override
	Scalar eval.Scalar
}

// Load specializes a valid module and describes an entry point. The name may be empty if
// there is only one.
func Load(m *ir.Module, name string, spec []SpecConstant) (*Shader, error) {
	entry, err := analysis.FindEntryPoint(m, name)
	if err != nil {
		return nil, err
	}
	switch entry.Model {
	case grammar.ExecutionModelGLCompute, grammar.ExecutionModelFragment, grammar.ExecutionModelVertex:
	default:
		return nil, Unsupportedf("%v shaders cannot be run, only compute, fragment and vertex shaders", entry.Model)
	}
	overrides := make([]analysis.Override, len(spec))
	for i, constant := range spec {
		overrides[i] = constant.Override
	}
	s := &Shader{Info: analysis.New(m, overrides...), Entry: entry, Spec: spec, Stage: entry.Model}
	s.EvaluateAll()
	s.Source = newSource(s.Info)
	for _, step := range [...]func() error{s.checkLengths, s.CheckOverlap, s.findLocalSize, s.findVariables} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	s.indexNames()
	return s, nil
}

func (s *Shader) checkLengths() error {
	if err := s.Err(); err != nil {
		return Unsupportedf("%v", err)
	}
	for _, id := range s.Module.Sections[ir.Globals] {
		if s.Module.Op(id) == grammar.OpTypeArray && s.Type(id).Declared.Length.Value-1 >= MaxBytes {
			return fmt.Errorf("after specialization, the length of an array is not between 1 and %d", MaxBytes)
		}
	}
	return nil
}

// Mode returns the operands of one of the entry point's execution modes.
func (s *Shader) Mode(mode grammar.ExecutionMode) (operands []ir.Word, found bool) {
	return s.Entry.Mode(s.Module, mode)
}

// maxLocalSize is far beyond any device's limit, and keeps the product from overflowing.
const maxLocalSize = 1 << 14

func (s *Shader) findLocalSize() error {
	x, y, z := uint64(1), uint64(1), uint64(1)
	if size, found := s.WorkgroupSize(s.Entry); found {
		x, y, z = size[0].Value, size[1].Value, size[2].Value
	}
	if max(x, y, z) > maxLocalSize || x*y*z-1 >= maxLocalSize {
		return fmt.Errorf("the workgroup size is %dx%dx%d, but must come to between 1 and %d invocations", x, y, z, maxLocalSize)
	}
	s.LocalSize = [3]int{int(x), int(y), int(z)}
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
