package check

import (
	"math"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// This file has GL_EXT_spirv_intrinsics, with which a shader spells out SPIR-V by number.
// Whether the numbers make sense is for the validator to say.

var intrinsics = &need{Extensions: exts{dialect.EXT_spirv_intrinsics}}

// intrinsicArguments is an argument list, less the extensions and capabilities that it requires.
type intrinsicArguments struct {
	id    uint32
	hasID bool
	set   string
	rest  []syntax.Argument
}

func (c *Checker) intrinsicArguments(list []syntax.Argument) (parsed intrinsicArguments) {
	for i := range list {
		arg := &list[i]
		switch name := c.text(arg.Name); name {
		case "":
			parsed.rest = append(parsed.rest, *arg)
		case "id":
			parsed.id, parsed.hasID = c.number(&arg.Value, name)
		case "set":
			parsed.set = c.stringValue(&arg.Value)
		case "extensions", "capabilities":
			if arg.Value.Kind != syntax.List {
				c.errorf(arg.Pos, "'%s' takes a list in brackets", name)
				continue
			}
			for k := range arg.Value.Operands {
				if item := &arg.Value.Operands[k]; name == "extensions" {
					c.Extensions = append(c.Extensions, c.stringValue(item))
				} else if capability, ok := c.number(item, "a capability"); ok {
					c.Capabilities = append(c.Capabilities, grammar.Capability(capability))
				}
			}
		default:
			c.errorf(arg.Pos, "expected extensions, capabilities, set or id, found '%s'", name)
		}
	}
	return parsed
}

func (c *Checker) stringValue(s *syntax.Expr) string {
	if s.Kind != syntax.String {
		c.errorIn(s.Pos, "expected a string")
	}
	return unescape(c.text(s.Name))
}

// intrinsicOperand reads a literal or, with asID, a constant or a variable whose id is the operand.
func (c *Checker) intrinsicOperand(s *syntax.Expr, asID bool) types.Operand {
	if typ, isType := c.asType(s); isType {
		return types.Operand{Type: typ, IsType: true}
	}
	switch e := c.value(s); {
	case e.Kind == program.String:
		return types.Operand{Type: types.String, Text: c.Strings[e.Ref]}
	case e.Kind == program.Constant && e.Type.IsScalar() && !asID:
		return types.Operand{Type: e.Type, Bits: c.Values[e.Ref]}
	case asID && (e.IsConstantOrSpec() || e.Kind == program.Var && c.Variables[e.Ref].Storage != types.Temporary):
		return types.Operand{Type: e.Type, Constant: c.specIndex(e)}
	case e.Type != types.Invalid:
		c.errorIn(s.Pos, "this operand must be a constant")
	}
	return types.Operand{}
}

// intrinsicDecoration reads a decoration or an execution mode: its number, then its operands.
func (c *Checker) intrinsicDecoration(word *syntax.Qualifier, op grammar.Op) types.IntrinsicDecoration {
	rest := c.intrinsicArguments(word.Args).rest
	d := types.IntrinsicDecoration{Op: op}
	if len(rest) == 0 {
		c.errorf(word.Pos, "'%v' needs a number", word.Keyword)
		return d
	}
	d.Value, _ = c.number(&rest[0].Value, "this argument")
	for i := range rest[1:] {
		d.Operands = append(d.Operands, c.intrinsicOperand(&rest[1+i].Value, op == grammar.OpDecorateId || op == grammar.OpExecutionModeId))
	}
	return d
}

func (c *Checker) intrinsicMode(word *syntax.Qualifier) {
	op := grammar.OpExecutionMode
	if word.Keyword == syntax.SPIRVExecutionModeID {
		op = grammar.OpExecutionModeId
	}
	c.Modes = append(c.Modes, c.intrinsicDecoration(word, op))
}

func (c *Checker) intrinsicQualifier(q *types.Qualifiers, word *syntax.Qualifier) {
	if q.SPIRV == nil {
		q.SPIRV = &types.IntrinsicQualifiers{}
	}
	op := grammar.OpDecorate
	switch word.Keyword {
	case syntax.SPIRVStorageClass:
		q.SPIRV.Class = grammar.StorageClass(c.intrinsicDecoration(word, op).Value)
		return
	case syntax.SPIRVDecorateID:
		op = grammar.OpDecorateId
	case syntax.SPIRVDecorateString:
		op = grammar.OpDecorateString
	}
	q.SPIRV.Decorations = append(q.SPIRV.Decorations, c.intrinsicDecoration(word, op))
}

func (c *Checker) intrinsicType(t *syntax.TypeSpec) types.Type {
	parsed := c.intrinsicArguments(t.Args)
	if !parsed.hasID || parsed.id >= math.MaxUint16 {
		return c.errorf(t.Pos, "spirv_type needs 'id = ' and an opcode").Type
	}
	in := types.Intrinsic{Op: grammar.Op(parsed.id)}
	for i := range parsed.rest {
		s := &parsed.rest[i].Value
		named := s.Kind == syntax.Name && c.lookup(s.Name).kind == variableSymbol // a constant's name stands for its id
		in.Operands = append(in.Operands, c.intrinsicOperand(s, named))
	}
	return c.Types.IntrinsicOf(in)
}

func (c *Checker) intrinsicInstruction(f *program.Function, d *syntax.Decl) {
	word := findQualifier(d.Qualifiers, syntax.SPIRVInstruction)
	if word == nil {
		if d.Variadic {
			c.errorf(f.Pos, "only a spirv_instruction can end its parameters with '...'")
		}
		return
	}
	parsed := c.intrinsicArguments(word.Args)
	if !parsed.hasID || parsed.rest != nil || parsed.set == "" && parsed.id >= math.MaxUint16 {
		c.errorf(word.Pos, "spirv_instruction needs 'id = ' and an opcode, and takes no other value")
	}
	f.Instruction = &program.Instruction{Set: parsed.set, Op: parsed.id, Variadic: d.Variadic}
}
