package check

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// This file tells an editor what the checker's tables hold, for the shader that was checked last.

// Keywords returns those that the version, the stage and the extensions allow, but for the type names.
func (c *Checker) Keywords() (words []string) {
	for k := range syntax.NumKeywords {
		stages := qualifierRows[k].stages
		if k.IsIn(&c.Dialect) && (stages == 0 || stages.Has(c.Stage)) && (k < syntax.Discard || int(k) >= len(exits) || exits[k].stage == c.Stage) {
			words = append(words, k.String())
		}
	}
	return words
}

// LayoutNames returns the layout qualifiers that are allowed, likewise.
func (c *Checker) LayoutNames() (names []string) {
	for i := range layoutRows {
		if row := &layoutRows[i]; c.Meets(row.need) && !slices.Contains(names, row.name) && !strings.HasSuffix(row.name, "_") {
			names = append(names, row.name)
		}
	}
	for i := range formatRows {
		if c.Meets(formatRows[i].need) {
			names = append(names, formatRows[i].name)
		}
	}
	return names
}

// Words returns the qualifiers that stand for flags.
func Words(flags types.Flags) (words []string) {
	for flag := types.Flags(1); flag != 0; flag <<= 1 {
		if flags.Has(flag) {
			words = append(words, flagName(flag))
		}
	}
	return words
}

// BuiltinVariable is a variable or a constant of the language, as this shader would have it.
type BuiltinVariable struct {
	*builtin.Variable
	Type  types.Type
	Needs [2]*need // its own, and its block's
	Value []uint64 // of a constant
}

// BuiltinVariable returns the meaning of a name whose entry has Variables.
func (c *Checker) BuiltinVariable(entry *builtin.Entry, name string) BuiltinVariable {
	row := c.availableRow(entry.Variables)
	v := BuiltinVariable{Variable: row, Needs: [2]*need{row.Need}}
	if row.Name == "" {
		v.Variable = memberRow(row, name)
		v.Needs = [2]*need{v.Need, row.Need}
	}
	if v.Type = c.rowType(v.Variable); name == "gl_WorkGroupSize" || !v.Flags.Has(types.Const) {
		return v
	}
	for axis := range v.Type.Rows() {
		v.Value = append(v.Value, uint64(c.constantComponent(row, axis)))
	}
	return v
}
