package link

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// What two declarations cannot share within one shader, a library's cannot share with any other.
// Modules that each bring their own entry points are separate programs, and may.

// claim is a number that only one declaration can have.
type claim struct {
	what                       string
	class                      grammar.StorageClass
	number, component, blendTo uint32
}

// checkClashes looks at what is left after the sweep.
func (l *linker) checkClashes() {
	m, info := l.m, analysis.New(l.m)
	owners, members := map[claim][]ir.ID{}, map[string][]ir.ID{}
	stake := func(earlier []ir.ID, id ir.ID, describe func(other ir.ID) string) []ir.ID {
		if at := slices.IndexFunc(earlier, func(other ir.ID) bool { return l.shareProgram(other, id) }); at >= 0 {
			l.errorf(earlier[at], "%s", describe(earlier[at]))
		}
		return append(earlier, id)
	}
	nameOf := func(id ir.ID) string {
		name := info.Index.Name(id)
		if m.Op(id) == grammar.OpVariable {
			name = info.Variable(id).Name
		}
		return fmt.Sprintf("%s in %s", cmp.Or(name, "a declaration"), l.nameOfUnit(id))
	}
	for _, id := range m.Sections[ir.Globals] {
		if c, found := claimOf(info, id); found {
			owners[c] = stake(owners[c], id, func(other ir.ID) string {
				return fmt.Sprintf("%s and %s differ, but both are %s", nameOf(other), nameOf(id), c.describe())
			})
		}
		for _, member := range looseUniforms(info, id) {
			members[member.Name] = stake(members[member.Name], id, func(other ir.ID) string {
				return fmt.Sprintf("the uniform %s would be in two blocks, one for %s and one for %s; declare the same loose uniforms in both, or put it in a block",
					member.Name, l.nameOfUnit(other), l.nameOfUnit(id))
			})
		}
	}
}

// shareProgram reports whether two instructions are from different units, of which one is a library.
func (l *linker) shareProgram(a, b ir.ID) bool {
	return l.inputs.of(a) != l.inputs.of(b) && (l.isLibrary(a) || l.isLibrary(b))
}

func claimOf(info *analysis.Info, id ir.ID) (claim, bool) {
	if number, found := info.Index.Value(id, grammar.DecorationSpecId); found {
		return claim{what: "specialization constant", number: number}, true
	}
	if info.Module.Op(id) != grammar.OpVariable {
		return claim{}, false
	}
	switch v := info.Variable(id); {
	case v.Class == grammar.StorageClassPushConstant:
		return claim{class: v.Class}, true
	case v.Location.Set && (isPort(v.Class) || v.Class == grammar.StorageClassUniformConstant):
		return claim{"at location", v.Class, v.Location.Value, v.Component.Value, v.Index.Value}, true
	}
	return claim{}, false
}

func (c claim) describe() string {
	if c.class == grammar.StorageClassPushConstant {
		return "the push constants, of which a shader has one block"
	}
	return fmt.Sprint(c.what, " ", c.number)
}

// looseUniforms returns the members of a block that a compiler made for the uniforms outside blocks.
func looseUniforms(info *analysis.Info, id ir.ID) []analysis.Member {
	if m := info.Module; m.Op(id) != grammar.OpVariable || m.StorageClass(m.Type(id)) != grammar.StorageClassUniform {
		return nil
	}
	if block := info.Variable(id).Type; block.StructName == "gl_DefaultUniformBlock" {
		return block.Members
	}
	return nil
}

// checkAssumedWorkgroupSizes takes a library's WorkgroupSize constant as the size that its code
// was compiled for, which every kernel must then have. It is not to set their size.
func (l *linker) checkAssumedWorkgroupSizes() {
	kept := false
	l.m.Sections[ir.Annotations] = slices.DeleteFunc(l.m.Sections[ir.Annotations], func(id ir.ID) bool {
		if !isWorkgroupSize(l.m, id) || !l.isLibrary(id) {
			return false
		}
		library := l.inputs.of(id)
		if len(library.module.Sections[ir.EntryPoints]) > 0 {
			return true // it is the size of the library's own kernel, which is left out
		}
		assumed, _ := analysis.New(library.module).WorkgroupSize(anyKernel())
		for _, in := range l.inputs {
			for _, size := range l.workgroupSizesOf(in) {
				if spellSize(size) != spellSize(assumed) {
					l.errorf(id, "%s uses gl_WorkGroupSize as %s, but the workgroup size of %s is %s", library.name, spellSize(assumed), in.name, spellSize(size))
				}
			}
		}
		keep := l.Library && !kept // for the link that comes later
		kept = kept || keep
		return !keep
	})
}

func (l *linker) workgroupSizesOf(in input) (sizes [][3]analysis.Extent) {
	info, entries := analysis.New(in.module), analysis.EntryPoints(in.module)
	if len(entries) == 0 {
		entries = append(entries, anyKernel())
	} else if l.isLibrary(in.base + 1) {
		return nil
	}
	for _, entry := range entries {
		if size, found := info.WorkgroupSize(entry); found {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// anyKernel stands for the kernel that a library will be linked to.
func anyKernel() analysis.EntryPoint {
	return analysis.EntryPoint{Model: grammar.ExecutionModelGLCompute}
}

func spellSize(size [3]analysis.Extent) string {
	var parts []string
	for _, extent := range size {
		part := strconv.FormatUint(extent.Value, 10)
		if extent.SpecID.Set {
			part = fmt.Sprintf("constant %d (%s)", extent.SpecID.Value, part)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " x ")
}

// addImpliedModes declares that a fragment shader replaces depth or stencil, if a library does that for it.
func (l *linker) addImpliedModes() {
	m, index := l.m, ir.NewIndex(l.m)
	for _, entry := range analysis.EntryPoints(m) {
		for _, variable := range entry.Interface {
			builtIn, found := index.Value(variable, grammar.DecorationBuiltIn)
			mode := grammar.ExecutionModeDepthReplacing
			if grammar.BuiltIn(builtIn) == grammar.BuiltInFragStencilRefEXT {
				mode = grammar.ExecutionModeStencilRefReplacingEXT
			} else if !found || grammar.BuiltIn(builtIn) != grammar.BuiltInFragDepth {
				continue
			}
			if _, declared := entry.Mode(m, mode); !declared && entry.Model == grammar.ExecutionModelFragment && l.isLibrary(variable) {
				m.Add(grammar.OpExecutionMode, 0, entry.Function, ir.Word(mode))
			}
		}
	}
}
