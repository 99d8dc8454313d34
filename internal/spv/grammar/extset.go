package grammar

import "strings"

// ExtOp is the number of an instruction within an extended set.
type ExtOp uint32

// The names under which modules import the common extended sets.
const (
	SetGLSL        = "GLSL.std.450"
	SetOpenCL      = "OpenCL.std"
	SetDebugPrintf = "NonSemantic.DebugPrintf"
	SetDebugInfo   = "NonSemantic.Shader.DebugInfo.100"
)

// ExtSet is an extended instruction set.
type ExtSet struct {
	Name         string
	Instructions []ExtInstruction // by number
}

// ExtInstruction describes an instruction of an extended set.
type ExtInstruction struct {
	Name     string
	Op       ExtOp
	Operands []Operand
	Needs
}

// ExtSets lists the sets that the grammar describes.
func ExtSets() []ExtSet { return extSets[:] }

// FindExtSet returns the set imported under that name, or nil. A set whose own name
// ends in a dot is imported with a version number after it.
func FindExtSet(name string) *ExtSet {
	for i := range extSets {
		known := extSets[i].Name
		if name == known || strings.HasSuffix(known, ".") && strings.HasPrefix(name, known) {
			return &extSets[i]
		}
	}
	return nil
}

// IsGLSL reports whether s, which may be nil, is GLSL.std.450.
func (s *ExtSet) IsGLSL() bool { return s == &extSets[0] }

// IsDebugInfo reports whether s, which may be nil, is NonSemantic.Shader.DebugInfo, of any version.
func (s *ExtSet) IsDebugInfo() bool { return s != nil && s.Name == "NonSemantic.Shader.DebugInfo." }

// IsNonSemantic reports whether instructions of the named set may be ignored.
func IsNonSemantic(name string) bool { return strings.HasPrefix(name, "NonSemantic.") }

// Instruction returns the instruction with that number, or nil. s may be nil.
func (s *ExtSet) Instruction(op ExtOp) *ExtInstruction {
	if s == nil {
		return nil
	}
	list := s.Instructions
	if guess := int64(op - list[0].Op); guess < int64(len(list)) && list[guess].Op == op {
		return &list[guess]
	}
	for i := range list {
		if list[i].Op == op {
			return &list[i]
		}
	}
	return nil
}
