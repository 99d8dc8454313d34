package lower

import (
	"fmt"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// widths is a set of integer widths, each of which is its own bit.
type widths uint8

const (
	narrowWidths widths = 8 | 16
	wideWidths   widths = 64
)

// has reports whether the type is an integer of one of the widths, or a vector of them.
func (w widths) has(m *ir.Module, typ ir.ID) bool { return m.IsInt(typ) && widths(m.Width(typ))&w != 0 }

// touches reports whether the instruction makes or takes such a value.
func (w widths) touches(m *ir.Module, id ir.ID) bool {
	for _, operand := range m.Refs(id) {
		if w.has(m, m.Type(operand)) {
			return true
		}
	}
	return w.has(m, m.Type(id))
}

// declared returns those of the widths that the module has a type for.
func (w widths) declared(m *ir.Module) (found widths) {
	for _, id := range m.Sections[ir.Globals] {
		if w.has(m, id) {
			found |= widths(m.Width(id))
		}
	}
	return found
}

// widthNames are in no group, because they change the types in a shader's interface.
var widthNames = [...]struct {
	name  string
	width widths
}{{"int8", 8}, {"int16", 16}, {"int64", 64}}

// Splits reports whether the set turns the type's numbers into pairs of words.
func (s Set) Splits(m *ir.Module, typ ir.ID) bool { return (s.widths & wideWidths).has(m, typ) }

// Error names something in a module that cannot be lowered.
type Error struct {
	Inst    ir.ID
	Feature string // a noun phrase
	line    int
}

func (e *Error) Error() string {
	if e.line == 0 {
		return "cannot lower " + e.Feature
	}
	return fmt.Sprintf("cannot lower %s, on line %d", e.Feature, e.line)
}

func unsupported(m *ir.Module, id ir.ID, feature string) error {
	return &Error{id, feature, m.Location(id).Line}
}

// lowerWidths leaves no integer of the set's widths. Each step may make what the next removes.
func lowerWidths(m *ir.Module, set Set) error {
	m.Ungroup()
	err := SinkConstants(m, func(id ir.ID) bool { return m.Op(id) == grammar.OpSpecConstantOp && set.widths.touches(m, id) })
	e := newExpander(m, set)
	if err == nil {
		err = keepLayouts(m, set.widths)
	}
	if narrow := set.widths & narrowWidths; err == nil && narrow != 0 {
		err = lowerNarrow(e, narrow)
	}
	if err == nil && set.widths&wideWidths != 0 {
		err = lowerWide(e)
	}
	if err == nil {
		features.Prune(m)
	}
	return err
}

// keepLayouts turns into words each buffer that holds a type whose size or alignment will change.
func keepLayouts(m *ir.Module, w widths) error {
	isWideVector := func(t *analysis.Type) bool { return t.Kind == analysis.Vector && (w&wideWidths).has(m, t.ID) }
	changes := func(t *analysis.Type) bool { return isWideVector(t) || (w&narrowWidths).has(m, t.ID) }
	info := analysis.New(m)
	var buffers [][]ir.ID
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpTypePointer && m.StorageClass(id) == grammar.StorageClassPhysicalStorageBuffer &&
			contains(info.Type(m.Pointee(id)), changes) {
			return unsupported(m, id, "8- or 16-bit integers, or vectors of 64-bit ones, behind a buffer reference")
		}
		if !analysis.IsGlobalVariable(m, id) {
			continue
		}
		switch v := info.Variable(id); {
		case !contains(v.Type, changes):
		case v.IsResource && m.Op(id) == grammar.OpVariable:
			buffers = append(buffers, []ir.ID{id})
		case v.Class == grammar.StorageClassInput || v.Class == grammar.StorageClassOutput:
			if contains(v.Type, isWideVector) {
				return unsupported(m, id, "a vector of 64-bit integers as an input or output")
			}
		case v.Class != grammar.StorageClassPrivate && info.Index.Has(v.Type.Innermost().ID, grammar.DecorationBlock):
			return unsupported(m, id, fmt.Sprintf("8- or 16-bit integers, or vectors of 64-bit ones, in a %v block", v.Class))
		}
	}
	return ToWords(m, buffers)
}
