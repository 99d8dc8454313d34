package builtin

import (
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/types"
)

// area is a part of the library: a chapter of the specification, or a group of extensions.
type area struct {
	typeNames []TypeName
	structs   []structure
	blocks    []block
	variables []variable
	constants []constants
	functions []function
	// derive declares the rows whose names are put together from parts.
	derive func(*collector)
	// pure says that calls with constant arguments are constant expressions.
	pure bool
}

// collector walks areas and expands the rows of one name.
type collector struct {
	TypeNames []*TypeName
	Variables []*Variable
	Overloads []*Overload

	unwanted family
	name     string
	pure     bool
	// list, if set, is told every name instead, and nothing is expanded.
	list func(name string)
}

// wants reports whether to expand the row whose name has these parts.
func (c *collector) wants(parts ...string) bool {
	if c.list != nil {
		c.list(strings.Join(parts, ""))
		return false
	}
	rest, found := c.cut(parts)
	return found && rest == ""
}

// mayWant reports whether a name that starts with these parts could be wanted.
func (c *collector) mayWant(parts ...string) bool {
	_, found := c.cut(parts)
	return found || c.list != nil
}

func (c *collector) cut(parts []string) (rest string, found bool) {
	rest = c.name
	for _, part := range parts {
		if rest, found = strings.CutPrefix(rest, part); !found {
			break
		}
	}
	return rest, found
}

// wantsAny is wants for a row whose name is a list of aliases.
func (c *collector) wantsAny(names string) bool {
	if c.list == nil && !strings.Contains(names, c.name) {
		return false
	}
	for name := range strings.SplitSeq(names, " ") {
		if c.wants(name) {
			return true
		}
	}
	return false
}

func (c *collector) collect(a *area) {
	c.pure = a.pure
	for i := range a.typeNames {
		if row := &a.typeNames[i]; c.wants(row.Name) {
			c.TypeNames = append(c.TypeNames, row)
		}
	}
	for i := range a.structs {
		if row := &a.structs[i]; c.wants(row.name) {
			c.TypeNames = append(c.TypeNames, row.expand())
		}
	}
	for i := range a.blocks {
		c.block(&a.blocks[i])
	}
	for i := range a.variables {
		if row := &a.variables[i]; c.wantsAny(row.names) {
			c.variable(row)
		}
	}
	for i := range a.constants {
		c.constants(&a.constants[i])
	}
	for i := range a.functions {
		if row := &a.functions[i]; c.wantsAny(row.names) {
			c.function(row)
		}
	}
	if a.derive != nil {
		a.derive(c)
	}
}

func (c *collector) typeName(typ types.Type, available, reserved *need) {
	c.TypeNames = append(c.TypeNames, &TypeName{Name: c.name, Type: typ, Need: available, Reserved: reserved})
}
