package interp

import (
	"math"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// isPlain reports whether a lookup is no more than texture(sampler2D, vec2).
func (l *lookup) isPlain(how sampling) bool {
	return how == sampling{} && l.Dim == grammar.Dim2D && !l.Arrayed && l.offset.count == 0 && l.coordinate.scalar == eval.Float32 && l.Component.IsFloat()
}

// bilinear is a short way through sample for a plain lookup in a single filtered level of
// bytes, which is what most shaders do with most pictures. It is three times as fast.
func (r *request) bilinear() ([4]uint64, eval.Scalar) {
	m := r.image
	u, v := float64(wide(r.bits(r.coordinate, 0))*float64(m.Size[0]))-0.5, float64(wide(r.bits(r.coordinate, 1))*float64(m.Size[1]))-0.5
	if m.Levels > 1 || m.Format != job.RGBA8 || !r.sampler.Linear || !(math.Abs(u)+math.Abs(v) < far) {
		return sampling{}.sample(r)
	}
	x, y := math.Floor(u), math.Floor(v)
	left, right := wrap(int(x), m.Size[0], r.sampler.Wrap[0]), wrap(int(x)+1, m.Size[0], r.sampler.Wrap[0])
	top, bottom := wrap(int(y), m.Size[1], r.sampler.Wrap[1]), wrap(int(y)+1, m.Size[1], r.sampler.Wrap[1])
	if left|right|top|bottom < 0 {
		return sampling{}.sample(r)
	}
	at := func(x, y int) *[4]byte { return (*[4]byte)(m.Data[4*(y*m.Size[0]+x):]) }
	a, b, c, d := at(left, top), at(right, top), at(left, bottom), at(right, bottom)
	u, v = u-x, v-y
	var texel [4]uint64
	for i := range texel {
		upper := float64(a[i]) + float64(u*float64(int(b[i])-int(a[i])))
		lower := float64(c[i]) + float64(u*float64(int(d[i])-int(c[i])))
		texel[i] = narrow((upper + float64(v*(lower-upper))) * (1.0 / math.MaxUint8))
	}
	return texel, eval.Float32
}
