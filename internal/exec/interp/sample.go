package interp

import (
	"math"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// sampling is the kind of an instruction that uses a sampler.
type sampling struct{ projects, compares, gathers, queries bool }

func samplingOf(op grammar.Op) (how sampling, found bool) {
	how.compares = analysis.ComparesDepth(op)
	switch op {
	case grammar.OpImageSampleImplicitLod, grammar.OpImageSampleExplicitLod, grammar.OpImageSampleDrefImplicitLod, grammar.OpImageSampleDrefExplicitLod,
		grammar.OpImageSparseSampleImplicitLod, grammar.OpImageSparseSampleExplicitLod, grammar.OpImageSparseSampleDrefImplicitLod, grammar.OpImageSparseSampleDrefExplicitLod:
	case grammar.OpImageSampleProjImplicitLod, grammar.OpImageSampleProjExplicitLod, grammar.OpImageSampleProjDrefImplicitLod, grammar.OpImageSampleProjDrefExplicitLod:
		how.projects = true
	case grammar.OpImageGather, grammar.OpImageDrefGather, grammar.OpImageSparseGather, grammar.OpImageSparseDrefGather:
		how.gathers = true
	case grammar.OpImageQueryLod:
		how.queries = true
	default:
		return how, false
	}
	return how, true
}

type vector = [3]float64

// probe is a request with its coordinates worked out. It follows Vulkan's chapter on image operations.
type probe struct {
	*request
	sampling
	at          vector // from zero to one across the image, or the face of a cube
	layer, face int    // the layer is that of the first face
	reference   float64

	size  [3]int // of the level being read
	first int    // its first texel
}

// point returns a lane's coordinates without the layer, and what they were divided by.
func (p *probe) point(lane int) (at vector, divisor float64) {
	count := p.axes
	if divisor = 1; p.Dim == grammar.DimCube {
		count = 3
	} else if p.projects {
		divisor = p.floatIn(lane, p.coordinate, count)
	}
	for axis := range count {
		at[axis] = p.floatIn(lane, p.coordinate, axis) / divisor
	}
	return at, divisor
}

func (how sampling) sample(r *request) ([4]uint64, eval.Scalar) {
	p := probe{request: r, sampling: how}
	point, divisor := p.point(r.lane)
	layers, axis := r.image.Layers, r.axes
	if p.at = point; r.Dim == grammar.DimCube {
		p.face, p.at = toFace(point)
		layers, axis = layers/cubeFaces, 3
	}
	if r.Arrayed {
		p.layer = clampInt(math.RoundToEven(r.float(r.coordinate, axis)), layers-1) * (r.image.Layers / layers)
	}
	if how.compares {
		p.reference = float64(float32(r.float(r.extra, 0) / divisor))
	}
	if how.gathers {
		return p.gather(), r.image.Format.Component()
	}
	lod := p.levelOfDetail(point)
	level := p.level(lod)
	if how.queries {
		return [4]uint64{eval.Float32.FromFloat(level), eval.Float32.FromFloat(lod)}, eval.Float32
	}
	texel := p.filter(int(level))
	if fraction := level - math.Floor(level); fraction > 0 {
		texel = blend(texel, p.filter(int(level)+1), fraction)
	}
	return texel, r.image.Format.Component()
}

// level returns the mipmap level for a level of detail. Its fraction is the share of the next.
func (p *probe) level(lod float64) float64 {
	level := min(max(lod, 0), float64(p.image.Levels-1))
	if !p.sampler.LinearMipmaps {
		return math.Ceil(level+0.5) - 1
	}
	return level
}

// clampInt converts to an integer between zero and limit. NaN gives zero.
func clampInt(v float64, limit int) int {
	if v > 0 {
		return int(min(v, float64(limit)))
	}
	return 0
}

func (p *probe) levelOfDetail(point vector) float64 {
	if p.image.Levels == 1 && !p.queries {
		return 0
	}
	lod := p.float(p.lod, 0)
	if p.lod.count == 0 {
		if p.dx.count == 0 && p.w.lacksNeighbours(across, true).has(p.lane) {
			p.markUndefined()
		}
		lod = math.Log2(max(p.footprint(point, p.dx, across), p.footprint(point, p.dy, down))) + p.float(p.bias, 0)
	}
	if p.leastLod.count != 0 {
		lod = max(lod, p.float(p.leastLod, 0))
	}
	if math.IsNaN(lod) {
		return 0
	}
	return lod
}

// footprint returns how many texels a step of one pixel crosses.
func (p *probe) footprint(point vector, given operand, direction int) float64 {
	slope := vector{p.float(given, 0), p.float(given, 1), p.float(given, 2)}
	if given.count == 0 {
		from, to := p.w.neighbours(p.lane&^(across|down), direction)
		if from == to {
			return 0
		}
		a, _ := p.point(from)
		b, _ := p.point(to)
		slope = vector{b[0] - a[0], b[1] - a[1], b[2] - a[2]}
	}
	if p.Dim == grammar.DimCube {
		slope = slopeOnFace(p.face, point, slope)
	}
	var sum float64
	for axis := range p.axes {
		texels := slope[axis] * float64(p.image.Size[axis])
		sum += float64(texels * texels)
	}
	return math.Sqrt(sum)
}

// far bounds texel coordinates, so that they fit in an int.
const far = 1 << 29

// corner returns the texel at or before the probe, less shift, and how far past it the probe is.
func (p *probe) corner(shift float64, firstOffset int) (at [3]int, fraction vector) {
	for axis := range p.axes {
		position := float64(p.at[axis]*float64(p.size[axis])) - shift
		floor := math.Floor(position)
		at[axis] = clampInt(floor+far, 2*far) - far + p.integer(p.offset, firstOffset+axis)
		if position > floor {
			fraction[axis] = position - floor
		}
	}
	return at, fraction
}

func (p *probe) filter(level int) job.Texel {
	p.size, p.first = p.image.Level(level)
	if !p.sampler.Linear || !p.Component.IsFloat() {
		at, _ := p.corner(0, 0)
		if p.Dim == grammar.DimCube {
			at[0], at[1] = min(max(at[0], 0), p.size[0]-1), min(max(at[1], 0), p.size[1]-1)
		}
		return p.texel(at)
	}
	at, fraction := p.corner(0.5, 0)
	var sum [4]float64
	for corner := range 1 << p.axes {
		tap, weight := at, 1.0
		for axis := range p.axes {
			if corner>>axis&1 != 0 {
				tap[axis], weight = tap[axis]+1, weight*fraction[axis]
			} else {
				weight *= 1 - fraction[axis]
			}
		}
		if weight == 0 {
			continue
		}
		texel := p.texel(tap)
		for i := range sum {
			sum[i] += float64(weight * wide(texel[i]))
		}
	}
	return job.Texel{narrow(sum[0]), narrow(sum[1]), narrow(sum[2]), narrow(sum[3])}
}

func wide(bits uint64) float64 { return float64(math.Float32frombits(uint32(bits))) }
func narrow(v float64) uint64  { return uint64(math.Float32bits(float32(v))) }

func blend(a, b job.Texel, weight float64) job.Texel {
	for i := range a {
		a[i] = narrow(float64(wide(a[i])*(1-weight)) + float64(wide(b[i])*weight))
	}
	return a
}

func (p *probe) gather() (result [4]uint64) {
	p.size, p.first = p.image.Level(0)
	channel := 0
	if !p.compares {
		channel = p.integer(p.extra, 0) & 3
	}
	for i, step := range [...][2]int{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		at, _ := p.corner(0.5, 0)
		if p.offset.count > 2 { // one offset for each texel
			at, _ = p.corner(0.5, 2*i)
		} else {
			at[0], at[1] = at[0]+step[0], at[1]+step[1]
		}
		result[i] = p.texel(at)[channel]
	}
	return result
}

// texel reads at coordinates that may lie outside the level, and compares if that is asked.
func (p *probe) texel(at [3]int) job.Texel {
	face, inside := p.face, true
	if p.Dim == grammar.DimCube {
		last := p.size[0] - 1
		x, y := min(max(at[0], 0), last), min(max(at[1], 0), last)
		if x != at[0] && y != at[1] { // three faces meet here
			if !p.Component.IsFloat() {
				return p.texel([3]int{x, y})
			}
			return blend(blend(p.texel([3]int{at[0], y}), p.texel([3]int{x, at[1]}), 0.5), p.texel([3]int{x, y}), 1.0/3)
		}
		face, at = acrossEdge(face, at, p.size[0])
	} else {
		for axis := range p.axes {
			at[axis] = wrap(at[axis], p.size[axis], p.sampler.Wrap[axis])
			inside = inside && at[axis] >= 0
		}
	}
	var texel job.Texel
	if inside {
		texel = p.image.Get(p.first + at[0] + p.size[0]*(at[1]+p.size[1]*(at[2]+p.size[2]*(p.layer+face))))
	} else {
		texel = p.image.Format.Blank()
	}
	if p.compares {
		depth := eval.Float32.ToFloat(texel[0])
		relation := truth(p.reference < depth) | truth(p.reference == depth)<<1 | truth(p.reference > depth)<<2
		texel[0] = eval.Float32.FromFloat(float64(truth(relation&uint64(p.sampler.Compare) != 0)))
	}
	return texel
}

// wrap brings a coordinate within size, or returns -1 for the border.
func wrap(at, size int, mode job.Wrap) int {
	switch {
	case uint(at) < uint(size):
		return at
	case mode == job.Repeat:
		return (at%size + size) % size
	case mode == job.Mirror:
		at = wrap(at, 2*size, job.Repeat)
		return min(at, 2*size-1-at)
	case mode == job.Clamp:
		return min(max(at, 0), size-1)
	}
	return -1
}
