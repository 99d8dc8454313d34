package run

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
)

// Sampler says how a texture is read. The zero Sampler filters linearly and repeats.
type Sampler struct {
	Filter    Filter `json:"filter"`    // within a level; integers are never filtered
	MipFilter Filter `json:"mipFilter"` // between levels
	WrapU     Wrap   `json:"wrapU"`
	WrapV     Wrap   `json:"wrapV"`
	WrapW     Wrap   `json:"wrapW"`
	// Compare is how a shadow lookup relates its reference to the texel: "<", "<=", "==",
	// "!=", ">=" or ">". If it is empty, it is "<=".
	Compare string `json:"compare"`
}

// Filter says how texels are combined. If it is empty, it is Linear.
type Filter string

// The filters.
const (
	Linear  Filter = "linear"
	Nearest Filter = "nearest"
)

// Wrap says what lies beyond a texture's edge. If it is empty, it is Repeat.
type Wrap string

// The ways to wrap.
const (
	Repeat Wrap = "repeat"
	Mirror Wrap = "mirror"
	Clamp  Wrap = "clamp"  // the texel at the edge
	Border Wrap = "border" // transparent black
)

func (s Sampler) prepare() (prepared job.Sampler, err error) {
	pick := func(what, name string, names ...string) int {
		i := slices.Index(names, cmp.Or(name, names[0]))
		if i < 0 {
			err = marshal.Unknown(what, name, slices.Values(names))
		}
		return i
	}
	prepared.Linear = pick("filter", string(s.Filter), string(Linear), string(Nearest)) == 0
	prepared.LinearMipmaps = pick("filter", string(s.MipFilter), string(Linear), string(Nearest)) == 0
	for axis, wrap := range [...]Wrap{s.WrapU, s.WrapV, s.WrapW} {
		prepared.Wrap[axis] = job.Wrap(pick("wrap", string(wrap), string(Repeat), string(Mirror), string(Clamp), string(Border)))
	}
	prepared.Compare = uint8(1 + pick("comparison", cmp.Or(s.Compare, "<="), "<", "==", "<=", ">", "!=", ">="))
	return prepared, err
}

// asSampler accepts each form of a sampler that stands alone.
func asSampler(value any) (s Sampler, err error) {
	switch value := value.(type) {
	case nil:
	case Sampler:
		s = value
	case json.RawMessage:
		err = marshal.Parse(value, &s)
	default:
		contents, native := gpu.ContentsOf(value)
		if s = fromNative(contents).Sampler; !native || contents.Size != (gpu.IVec3{}) {
			err = fmt.Errorf("expected a sampler, but got a %T", value)
		}
	}
	return s, err
}
