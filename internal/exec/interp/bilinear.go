package interp

import (
	"encoding/binary"
	"math"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// This file is a short way through sample for texture(sampler2D, vec2) and its forms with a
// level of detail, which is what most shaders do with most pictures. It is several times as fast.

// isPlain reports whether a lookup can take that way.
func (l *lookup) isPlain(how sampling, result *analysis.Type) bool {
	return how == sampling{} && l.Dim == grammar.Dim2D && !l.Arrayed && l.offset.count == 0 && l.coordinate.scalar == eval.Float32 &&
		result.Kind == analysis.Vector && result.Component() == eval.Float32
}

// plane is one mipmap level.
type plane struct{ width, height, first int }

// planesOf returns an image's levels. It remembers those of the last image.
func (w *wave) planesOf(m *job.Image) []plane {
	if w.planned != m {
		w.planned, w.planes = m, w.planes[:0]
		for level := range m.Levels {
			size, first := m.Level(level)
			w.planes = append(w.planes, plane{size[0], size[1], first})
		}
	}
	return w.planes
}

// samplePlain does a plain lookup for all lanes, unless they use different images or samplers.
func (l *lookup) samplePlain(w *wave, s *step) (done bool) {
	handles := w.row(s.in[0])
	for lane := range w.mask.all {
		if handles[lane] != handles[w.low] {
			return false
		}
	}
	r := &w.request
	*r = request{lookup: l, w: w, s: s}
	r.index, r.sampler = w.resolve(handles[w.low])
	if r.image = w.Images[r.index]; r.image.Data == nil || r.image.Dim != l.Dim || !r.image.Format.Component().IsFloat() {
		return false
	}
	planes, us, vs := w.planesOf(r.image), w.row(s.in[l.coordinate.first]), w.row(s.in[l.coordinate.first+1])
	red, green, blue, alpha := w.row(s.out[0]), w.row(s.out[1]), w.row(s.out[2]), w.row(s.out[3])
	perQuad := l.lod.count+l.bias.count+l.dx.count+l.leastLod.count == 0 && w.lacksNeighbours(across, true) == 0
	var level float64
	for rest := w.mask; rest != 0; rest &= rest - 1 {
		lane := rest.first()
		u, v := wide(us[lane]), wide(vs[lane])
		if r.lane = lane; len(planes) > 1 && (!perQuad || lane%4 == 0) {
			p := probe{request: r}
			level = p.level(p.levelOfDetail(vector{u, v}))
		}
		var texel [4]float64
		if first := int(level); float64(first) == level {
			r.addBilinear(&texel, &planes[first], u, v, 1)
		} else {
			r.addBilinear(&texel, &planes[first], u, v, float64(first+1)-level)
			r.addBilinear(&texel, &planes[first+1], u, v, level-float64(first))
		}
		red[lane], green[lane], blue[lane], alpha[lane] = narrow(texel[0]), narrow(texel[1]), narrow(texel[2]), narrow(texel[3])
	}
	return true
}

// split returns the texel at or before a position, and how far past it the position is.
func split(position float64) (texel int, fraction float64) {
	floor := math.Floor(position)
	if math.Abs(floor) < far {
		return int(floor), position - floor
	}
	return clampInt(floor+far, 2*far) - far, 0
}

// addBilinear adds a share of what the sampler reads from one level.
func (r *request) addBilinear(sum *[4]float64, p *plane, u, v, share float64) {
	u, v = float64(u*float64(p.width)), float64(v*float64(p.height))
	if r.sampler.Linear {
		u, v = u-0.5, v-0.5
	}
	left, u := split(u)
	top, v := split(v)
	if !r.sampler.Linear {
		u, v = 0, 0
	}
	right, bottom := left+1, top+1
	if uint(left) >= uint(p.width-1) || uint(top) >= uint(p.height-1) {
		left, right = wrap(left, p.width, r.sampler.Wrap[0]), wrap(right, p.width, r.sampler.Wrap[0])
		top, bottom = wrap(top, p.height, r.sampler.Wrap[1]), wrap(bottom, p.height, r.sampler.Wrap[1])
	}
	upper, lower := p.first+top*p.width, p.first+bottom*p.width
	above, below := float64(share*(1-v)), float64(share*v)
	wa, wb, wc, wd := float64(above*(1-u)), float64(above*u), float64(below*(1-u)), float64(below*u)
	data, inside := r.image.Data, left|right|top|bottom >= 0
	if inside && r.image.Format == job.RGBA8 {
		a, b, c, d := (*[4]byte)(data[4*(upper+left):]), (*[4]byte)(data[4*(upper+right):]), (*[4]byte)(data[4*(lower+left):]), (*[4]byte)(data[4*(lower+right):])
		for i := range sum {
			mixed := float64(wa*float64(a[i])) + float64(wb*float64(b[i])) + float64(wc*float64(c[i])) + float64(wd*float64(d[i]))
			sum[i] += float64(mixed * (1.0 / math.MaxUint8))
		}
		return
	}
	r.addTexel(sum, upper+left, top|left >= 0, wa)
	r.addTexel(sum, upper+right, top|right >= 0, wb)
	r.addTexel(sum, lower+left, bottom|left >= 0, wc)
	r.addTexel(sum, lower+right, bottom|right >= 0, wd)
}

func (r *request) addTexel(sum *[4]float64, index int, inside bool, weight float64) {
	switch m := r.image; {
	case weight == 0: // the texel may be infinite
	case inside && m.Format == job.RGBA32F:
		data := (*[16]byte)(m.Data[16*index:])
		for i := range sum {
			sum[i] += float64(weight * float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))))
		}
	default:
		texel := m.Format.Blank()
		if inside {
			texel = m.Get(index)
		}
		for i := range sum {
			sum[i] += float64(weight * wide(texel[i]))
		}
	}
}
