package check

import (
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// exactTypeOf is typeOf for where a type's own size or rounding matters, so that a wider one cannot stand in.
func (c *Checker) exactTypeOf(t *syntax.TypeSpec) types.Type {
	if t.Keyword == syntax.TypeName && t.Builtin.Widened {
		return c.errorf(t.Pos, "goshade supports %s only for local variables and parameters that hold what built-in functions return", t.Builtin.Name).Type
	}
	return c.typeOf(t)
}

// declaredTypeOf returns the type of a declaration of variables.
func (c *Checker) declaredTypeOf(t *syntax.TypeSpec) types.Type {
	if c.function == nil {
		return c.exactTypeOf(t)
	}
	return c.typeOf(t)
}
