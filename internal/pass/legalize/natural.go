package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/layout"
)

// NaturalLayout measures types as WGSL does, which is as std430 does, but with the module's offsets and strides.
// The zero value is ready for use.
type NaturalLayout struct {
	structs map[*analysis.Type]extent
	fitting map[fitKey]bool
}

type extent struct{ size, align int }

type fitKey struct {
	t       *analysis.Type
	uniform bool
}

// Of returns the bytes that a type takes up, and its alignment.
func (l *NaturalLayout) Of(t *analysis.Type) (size, align int) {
	switch t.Kind {
	case analysis.Vector:
		return vectorExtent(t.Len, t.Elem.Size)
	case analysis.Matrix:
		count, length, stride := storedVectors(t)
		_, align = vectorExtent(length, t.Elem.Elem.Size)
		return count * stride, align
	case analysis.Array:
		_, align = l.Of(t.Elem)
		return min(max(t.Len, 1)*t.Stride, analysis.MaxBytes), align
	case analysis.Struct:
		e := l.measureStruct(t)
		return e.size, e.align
	}
	return t.Size, max(t.Size, 1)
}

func vectorExtent(length, each int) (size, align int) {
	return length * each, layout.RoundUp(length, 2) * each
}

// storedVectors describes the columns of a matrix or, if it is row-major, its rows.
func storedVectors(t *analysis.Type) (count, length, stride int) {
	if t.Declared.RowMajor {
		return t.Elem.Len, t.Len, t.Elem.Stride
	}
	return t.Len, t.Elem.Len, t.Stride
}

func (l *NaturalLayout) measureStruct(t *analysis.Type) extent {
	e, known := l.structs[t]
	if known {
		return e
	}
	e.align = 1
	for _, member := range t.Members {
		size, align := l.Of(member.Type)
		e = extent{max(e.size, member.Offset+size), max(e.align, align)}
	}
	if e.size = layout.RoundUp(e.size, e.align); l.structs == nil {
		l.structs = map[*analysis.Type]extent{}
	}
	l.structs[t] = e
	return e
}

// uniformAlign is what a uniform buffer demands of arrays and structs.
const uniformAlign = 16

// fits reports whether padding alone can give a type its layout.
func (l *NaturalLayout) fits(t *analysis.Type, uniform bool) bool {
	switch _, align := l.Of(t); t.Kind {
	case analysis.Matrix:
		_, _, stride := storedVectors(t)
		return stride == align || stride%align == 0 && (!uniform || stride%uniformAlign == 0)
	case analysis.Array:
		size, _ := l.Of(t.Elem)
		return t.Stride%align == 0 && t.Stride >= size && (!uniform || t.Stride%uniformAlign == 0) && l.fits(t.Elem, uniform)
	case analysis.Struct:
		if l.fitting == nil {
			l.fitting = map[fitKey]bool{}
		}
		if _, known := l.fitting[fitKey{t, uniform}]; !known {
			l.fitting[fitKey{t, uniform}] = l.membersFit(t, uniform)
		}
		return l.fitting[fitKey{t, uniform}]
	}
	return true
}

func (l *NaturalLayout) membersFit(t *analysis.Type, uniform bool) bool {
	end := 0
	for _, i := range ByOffset(t) {
		member := t.Members[i]
		size, align := l.Of(member.Type)
		if uniform && (member.Kind == analysis.Array || member.Kind == analysis.Struct || l.isPaddedMatrix(member.Type)) {
			size, align = layout.RoundUp(size, uniformAlign), uniformAlign
		}
		if member.Offset < end || member.Offset%align != 0 || !l.fits(member.Type, uniform) {
			return false
		}
		end = member.Offset + size
	}
	return end > 0
}

func (l *NaturalLayout) isPaddedMatrix(t *analysis.Type) bool {
	if t.Kind != analysis.Matrix {
		return false
	}
	_, _, stride := storedVectors(t)
	_, align := l.Of(t)
	return stride != align
}

// ByOffset returns the indexes of a struct's members in the order of memory.
func ByOffset(t *analysis.Type) []int {
	order := make([]int, len(t.Members))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return t.Members[a].Offset - t.Members[b].Offset })
	return order
}
