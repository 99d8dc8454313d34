package validate

import (
	"cmp"
	"fmt"
	"math"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// headerChecker checks the version, and the ids against their bound.
type headerChecker struct {
	*checker
	numbers []uint64 // a set of those seen
}

func (c *headerChecker) check(shared *checker) {
	c.checker = shared
	if c.Version&^0xff00 != grammar.V1_0 || c.Version > grammar.Latest {
		c.mismatch("the header has an unknown version", "1.0 to "+grammar.Latest.String(), fmt.Sprintf("%#08x", uint32(c.Version)))
	}
	if env := c.options.Env; c.Version > env.SPIRV {
		c.mismatch("the SPIR-V version is too new for "+env.String(), "at most "+env.SPIRV.String(), c.Version.String())
	}
	maxBound := int(min(cmp.Or(c.options.MaxIDBound, maxBound), math.MaxInt32))
	if bound, decoded := c.DecodedBound(); decoded {
		c.atMost("ids in the header's bound", maxBound, int(min(bound, math.MaxInt32)))
		c.decodedIDs(bound)
	} else if c.Len() > maxBound {
		var numbering ir.Numbering
		numbering.Build(c.Module)
		c.atMost("ids", maxBound, int(numbering.Bound))
	}
}

// decodedIDs checks the numbers that the binary had for its results.
func (c *headerChecker) decodedIDs(bound uint32) {
	c.numbers = ir.Zeroed(c.numbers, int(bound/64+1))
	m, seen := c.Module, c.numbers
	for id := range ir.ID(m.Len()) {
		number := m.Decoded(id)
		if number == 0 || m.Op(id) == ir.OpPending {
			continue
		}
		if number >= bound {
			c.at(id)
			c.mismatch("the result id is not below the header's bound", fmt.Sprint("less than ", bound), fmt.Sprint(number))
		}
		word, bit := &seen[number/64], uint64(1)<<(number%64)
		if *word&bit != 0 {
			c.at(id)
			c.fail("%v is defined more than once", id)
		}
		*word |= bit
	}
}
