package check

import (
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// expression checks an expression of any class.
func (c *Checker) expression(id syntax.ID) *program.Info {
	n, info := c.Node(id), c.Info(id)
	if n.Flags&syntax.Broken != 0 {
		c.salvage(id)
		return info
	}
	switch n.Kind {
	case syntax.Ident:
		c.identifier(id, n, info)
	case syntax.IntLit, syntax.FloatLit:
		c.number(id, n.Kind == syntax.FloatLit, info)
	case syntax.BoolLit:
		if c.setValue(id, types.Bool, program.Const).Value = constant.Zero; n.Op == syntax.True {
			info.Value = c.Constants.Numeric(1)
		}
	case syntax.Paren:
		*info = *c.expression(n.A)
	case syntax.Unary:
		c.unary(id)
	case syntax.Binary:
		c.binary(id)
	case syntax.Index:
		c.index(id)
	case syntax.Select:
		c.selection(id)
	case syntax.Call:
		c.call(id)
	}
	return info
}

// salvage checks the whole parts of an expression that has a syntax error, so that an editor
// knows the type before a half-typed member, and the function of a half-typed call.
func (c *Checker) salvage(id syntax.ID) {
	if n := c.Node(id); n.Kind >= syntax.Paren {
		c.expression(n.A)
		for part := range c.List(n.B) {
			c.expression(part)
		}
	}
}

func (c *Checker) number(id syntax.ID, isFloat bool, info *program.Info) {
	x, err := c.Constants.Literal(c.Text(id), isFloat)
	if err != nil {
		c.fail(id, "%v", err)
		return
	}
	if info.Class, info.Type, info.Phase, info.Value = program.Value, x.Type, program.Const, x.Value; x.Type == types.F16 {
		c.needs(id, c.Text(id), builtin.F16)
	}
}

// operand checks an expression that must be a value or a reference.
func (c *Checker) operand(id syntax.ID) bool { return c.isOperand(id, c.expression(id)) }

func (c *Checker) isOperand(id syntax.ID, info *program.Info) bool {
	switch {
	case info.Class == program.Invalid:
	case info.Type == types.Void && info.Class == program.Value:
		c.fail(id, "'%s' returns no value", c.Node(c.Unparen(id)).A)
	case info.Class == program.Value || info.Class == program.Reference:
		return true
	case info.Class == program.Enumerant:
		c.fail(id, "expected a value, found %s", c.describe(id))
	default:
		c.fail(id, "expected a value, found %s; are the parentheses of a call missing?", c.describe(id))
	}
	return false
}

// value checks an expression that must be a value, or be loaded to give one, and returns its type.
func (c *Checker) value(id syntax.ID) types.Type {
	info := c.expression(id)
	if info.Class == program.Value && info.Type != types.Void {
		return info.Type
	}
	if !c.isOperand(id, info) || !c.load(id) {
		return types.Invalid
	}
	return info.Type
}

// load applies the load rule, if the expression is a reference.
func (c *Checker) load(id syntax.ID) bool {
	info := c.Info(id)
	if info.Class != program.Reference || info.Space == types.Handle {
		return true
	}
	switch contents := c.Types.Contents(info.Type); {
	case info.Type.Kind() == types.Atomic:
		c.fail(id, "an atomic can be read only by a function such as atomicLoad(&%s)", c.Text(id))
	case contents&types.Unconstructible != 0:
		c.checkContents(id, info.Type, types.Unconstructible, "a value")
		*info = program.Info{}
	default:
		c.accessed(id, types.Read)
		return true
	}
	return false
}

// convert changes a value to a type that it converts to automatically.
func (c *Checker) convert(id syntax.ID, to types.Type) bool {
	return c.Infos[id].Type == to || c.convertConstant(id, to)
}

func (c *Checker) convertConstant(id syntax.ID, to types.Type) bool {
	info := c.Info(id)
	value, err := c.Constants.Convert(info.Operand(), to)
	if info.Type, info.Value = to, value; err == nil {
		return true
	}
	return c.evaluated(id, value, err)
}

// assignable converts a value to a type, or reports the mismatch. The message's arguments are the
// value's type, the other type, and a node's name.
func (c *Checker) assignable(id syntax.ID, to types.Type, mismatch string, name syntax.ID) bool {
	from := c.Info(id).Type
	if from == to || c.Types.Converts(from, to) {
		return c.convert(id, to)
	}
	c.messages.ErrorAt(c.Range(id), mismatch, c.Types.String(from), c.Types.String(to), c.NameOf(name))
	c.suggestConversion(id, to)
	return false
}

// suggestConversion adds a note if there is a plain way to get a type from an expression.
func (c *Checker) suggestConversion(id syntax.ID, to types.Type) {
	switch info := c.Info(id); {
	case info.Type.IsNumeric() && to.IsNumeric() && to.With(0) == info.Type.With(0):
		c.messages.NoteAt(c.Range(id), "convert it with %s(...)", to)
	case to.Kind() == types.Pointer && info.Class == program.Reference && c.Types.Elem(to) == info.Type:
		c.messages.NoteAt(c.Range(id), "take its address with '&'")
	case info.Type.Kind() == types.Pointer && c.Types.Elem(info.Type) == to:
		c.messages.NoteAt(c.Range(id), "read what it points to with '*'")
	}
}

// integer checks a value that must be an i32 or a u32.
func (c *Checker) integer(id syntax.ID, subject string) bool {
	if n := c.Node(id); n.Kind == syntax.IntLit && n.End == n.Start+1 { // one digit, as in most attributes
		c.setValue(id, types.I32, program.Const).Value = c.Constants.Numeric(uint64(c.Text(id)[0] - '0'))
		return true
	}
	typ := c.value(id)
	if typ.IsScalar() && typ.IsInt() {
		return c.convert(id, c.Types.Concrete(typ))
	}
	if typ != types.Invalid {
		c.errorf(id, "%s must be i32 or u32, not '%s'", subject, typ)
	}
	return false
}

// intOf returns the value of a constant integer or bool.
func (c *Checker) intOf(id syntax.ID) int64 { return c.Constants.Int(c.Info(id).Operand(), 0) }

func (c *Checker) condition(id syntax.ID, of string) bool {
	typ := c.value(id)
	if typ != types.Bool && typ != types.Invalid {
		c.errorf(id, "the condition of '%s' must be bool, not '%s'", of, typ)
		if typ.IsVector() && typ.Scalar() == types.Bool {
			c.notef(id, "reduce it with all(...) or any(...)")
		}
	}
	return typ == types.Bool
}

// checkPhase checks that a value is known by some phase, and otherwise blames the part that is not.
func (c *Checker) checkPhase(id syntax.ID, latest program.Phase, subject string) bool {
	if c.Info(id).Phase <= latest {
		return true
	}
	culprit := c.latePart(id, latest)
	kind := "a constant"
	if latest == program.Override {
		kind = "made of constants and overrides"
	}
	if c.Kind(culprit) == syntax.Call {
		c.errorf(culprit, "%s must be %s, so it cannot call '%s'", subject, kind, c.Node(culprit).A)
		return false
	}
	c.errorf(culprit, "%s must be %s, and '%s' is not", subject, kind, c.Text(culprit))
	if decl := c.Node(culprit).B; c.Kind(decl) == syntax.Let && c.Info(c.Node(decl).B).Phase == program.Const {
		c.notef(decl, "declare it with 'const' in place of 'let'")
	} else {
		c.noteDeclaration(culprit)
	}
	return false
}

func (c *Checker) latePart(id syntax.ID, latest program.Phase) syntax.ID {
	n := c.Node(id)
	if n.Kind == syntax.Ident {
		return id
	}
	if n.Kind != syntax.Call && c.Info(n.A).Phase > latest {
		return c.latePart(n.A, latest)
	}
	for part := range c.List(n.B) {
		if c.Info(part).Phase > latest {
			return c.latePart(part, latest)
		}
	}
	return id
}
