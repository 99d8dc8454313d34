package builtin

import (
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"
)

//go:generate go test -run "IndexIsCurrent|LanguagePage" -update

// areas is the whole library. Where several declare a name, the earlier comes first in its Entry.
var areas = [...]*area{
	&numberArea, &imageTypeArea, &limitArea, &vertexArea, &fragmentArea, &computeArea,
	&mathArea, &integerArea, &packingArea, &textureArea, &imageArea, &atomicArea, &barrierArea,
	&compatibilityArea, &oldTextureArea, &subgroupArea, &meshArea, &rayArea, &rayQueryArea, &hitObjectArea,
	&matrixArea, &tensorLayoutArea, &cooperativeVectorArea, &smallFloatArea, &hintArea, &amdArea, &armArea, &nvidiaArea, &qualcommArea,
}

// entries holds what has been expanded so far, in the order of indexedNames.
var entries [len(indexedNames)]atomic.Pointer[Entry]

// Lookup returns what the library declares under a name, or nil.
func Lookup(name string) *Entry {
	for slot := hash(name); ; slot++ {
		place := int(indexSlots[slot%uint32(len(indexSlots))]) - 1
		if place < 0 {
			return nil
		}
		if indexedNames[place].name == name {
			return entryAt(place)
		}
	}
}

func hash(name string) (sum uint32) {
	for i := range len(name) {
		sum = sum*31 + uint32(name[i])
	}
	return sum * 0x9e3779b1 >> 16
}

// entryAt expands a name on first use. Goroutines that race to do so all get the winner's entry.
func entryAt(place int) *Entry {
	if !entries[place].CompareAndSwap(nil, nil) { // a write, since a page that is read first faults twice
		return entries[place].Load()
	}
	c := expand(&indexedNames[place], f32)
	entries[place].CompareAndSwap(nil, &Entry{TypeNames: c.TypeNames, Variables: c.Variables, Usual: c.Overloads, name: &indexedNames[place]})
	return entries[place].Load()
}

// indexedName is a name, and a bit for each of the areas that declare it.
type indexedName struct {
	name  string
	areas uint64
}

// expand leaves out the overloads that rows and texture lookups have for scalar types that are not wanted.
func expand(n *indexedName, wanted family) *collector {
	c := &collector{name: n.name, unwanted: scalars &^ wanted}
	for set := n.areas; set != 0; set &= set - 1 {
		c.collect(areas[bits.TrailingZeros64(set)])
	}
	return c
}

// Names yields every name that Lookup knows, in sorted order.
func Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range indexedNames {
			if !yield(indexedNames[i].name) {
				return
			}
		}
	}
}

// Block returns the built-in blocks with that block name, such as gl_PerVertex.
func Block(name string) (found []*Variable) {
	for _, a := range areas {
		for i := range a.blocks {
			if b := &a.blocks[i]; b.name == name {
				found = append(found, b.expand())
			}
		}
	}
	return slices.Clip(found)
}
