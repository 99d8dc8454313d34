package check

import "github.com/goshade/goshade/internal/front/wgsl/syntax"

// slotIndex finds a declaration by a pair of numbers, such as its group and binding. Nearly all
// are small, and those need no map. The zero value is empty.
type slotIndex struct {
	small [2][16]syntax.ID
	large map[[2]uint32]syntax.ID
}

// put enters a declaration, and returns the one that had its numbers before, or zero.
func (x *slotIndex) put(major, minor uint32, id syntax.ID) (other syntax.ID) {
	if major < uint32(len(x.small)) && minor < uint32(len(x.small[0])) {
		other, x.small[major][minor] = x.small[major][minor], id
		return other
	}
	if x.large == nil {
		x.large = map[[2]uint32]syntax.ID{}
	}
	key := [2]uint32{major, minor}
	other, x.large[key] = x.large[key], id
	return other
}
