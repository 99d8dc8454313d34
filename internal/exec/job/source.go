package job

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Source traces instructions back to their source, through NonSemantic.Shader.DebugInfo.100
// where a module has it, and otherwise through its lines and names.
type Source struct {
	info *analysis.Info
	// These are empty without debug information.
	described ir.Table[ir.ID] // for a variable, its DebugLocalVariable or DebugGlobalVariable; for a function, its DebugFunction
	lines     ir.Table[ir.ID] // the DebugLine of an instruction
	scopes    ir.Table[ir.ID] // its DebugScope
}

// operand returns one of a debug instruction's operands, after its set and its opcode.
func (s *Source) operand(id ir.ID, n int) ir.ID { return s.info.Module.Arg(id, 2+n) }

func (s *Source) is(id ir.ID, op grammar.ExtOp) bool {
	return s.info.Module.IsDebugInfo(id) && grammar.ExtOp(s.info.Module.Arg(id, 1)) == op
}

func (s *Source) text(id ir.ID) string {
	if s.info.Module.Op(id) != grammar.OpString {
		return ""
	}
	return s.info.Module.Text(id, 0)
}

func (s *Source) number(id ir.ID) int {
	bits, _ := s.info.Module.ConstBits(id)
	return int(min(bits, math.MaxInt32))
}

func newSource(info *analysis.Info) *Source {
	m, s := info.Module, &Source{info: info}
	if !slices.ContainsFunc(m.Sections[ir.Globals], m.IsDebugInfo) {
		return s
	}
	for _, id := range m.Sections[ir.Globals] {
		if s.is(id, grammar.ShaderDebugGlobalVariable) {
			s.described.Set(s.operand(id, 7), id)
		}
	}
	for _, f := range m.Functions {
		for _, block := range f.Blocks {
			s.readBlock(block.Insts)
		}
	}
	return s
}

// readBlock ignores DebugNoLine and DebugNoScope: the place before them is the best there is.
func (s *Source) readBlock(insts []ir.ID) {
	var line, scope ir.ID
	for _, id := range insts {
		switch {
		case s.is(id, grammar.ShaderDebugLine):
			line = id
		case s.is(id, grammar.ShaderDebugScope):
			scope = id
		case s.is(id, grammar.ShaderDebugDeclare), s.is(id, grammar.ShaderDebugFunctionDefinition):
			if described := s.operand(id, 1); s.described.Get(described) == 0 { // an inlined parameter is not the variable's name
				s.described.Set(described, s.operand(id, 0))
			}
		default:
			s.lines.Set(id, line)
			s.scopes.Set(id, scope)
		}
	}
}

// Name returns what the source calls a variable or a function, or the description of one; or "".
func (s *Source) Name(id ir.ID) string {
	description := cmp.Or(s.described.Get(id), id)
	if s.info.Module.IsDebugInfo(description) {
		if name := s.text(s.operand(description, 0)); name != "" {
			return name
		}
	}
	name := s.info.Index.Name(id)
	if end := strings.IndexByte(name, '('); end > 0 { // glslang appends a function's parameter types
		return name[:end]
	}
	return name
}

// Locate returns an instruction's place. Its Line is zero if that is unknown.
func (s *Source) Locate(inst ir.ID) diag.Location {
	at := s.info.Module.Location(inst)
	if line := s.lines.Get(inst); at.Line == 0 && line != 0 {
		at.File, at.Line, at.Column = s.text(s.operand(s.operand(line, 0), 0)), s.number(s.operand(line, 1)), s.number(s.operand(line, 3))
	}
	return at
}

// Call is a call to a function, and its place if that is known.
type Call struct {
	Function string
	diag.Location
}

// mostScopes bounds the walks along parents, which a damaged module may have joined in a circle.
const mostScopes = 1 << 10

// enclosing returns the name of the function that a scope is in, and the scope's file.
func (s *Source) enclosing(scope ir.ID) (function, file string) {
	for range mostScopes {
		source, parent := s.operand(scope, 0), s.operand(scope, 3)
		switch {
		case s.is(scope, grammar.ShaderDebugFunction):
			return s.Name(scope), cmp.Or(file, s.text(s.operand(s.operand(scope, 2), 0)))
		case s.is(scope, grammar.ShaderDebugLexicalBlockDiscriminator):
			parent = s.operand(scope, 2)
		case !s.is(scope, grammar.ShaderDebugLexicalBlock):
			return "", file
		}
		scope, file = parent, cmp.Or(file, s.text(s.operand(source, 0)))
	}
	return "", file
}

// InlinedCalls returns those that an optimizer has removed on the way to an instruction, from the innermost out.
func (s *Source) InlinedCalls(inst ir.ID) (calls []Call) {
	scope := s.scopes.Get(inst)
	if scope == 0 {
		return nil
	}
	function, _ := s.enclosing(s.operand(scope, 0))
	for at := s.operand(scope, 1); s.is(at, grammar.ShaderDebugInlinedAt) && len(calls) < mostScopes; at = s.operand(at, 2) {
		caller, file := s.enclosing(s.operand(at, 1))
		calls, function = append(calls, Call{function, diag.Location{File: file, Line: s.number(s.operand(at, 0))}}), caller
	}
	return calls
}
