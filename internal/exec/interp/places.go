package interp

import (
	"fmt"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// tileSide is the width and height of the pixels in one wave. Its lanes go quad by quad.
const tileSide = 8

// places divides a job into groups: workgroups, tiles of pixels, or runs of vertices.
type places struct {
	job    *job.Job
	groups int64
	size   int  // invocations in each
	quads  bool // a workgroup's lanes go quad by quad
	traced int  // the index in its group of the invocation that is traced

	// These are for OpenGL's fragment shaders.
	upwards bool    // y grows from the bottom of the picture
	centre  float64 // where gl_FragCoord lies within a pixel
}

func placesOf(j *job.Job) *places {
	p := &places{job: j, size: maxLanes, centre: 0.5}
	switch j.Stage {
	case grammar.ExecutionModelFragment:
		_, p.upwards = j.Mode(grammar.ExecutionModeOriginLowerLeft)
		if _, whole := j.Mode(grammar.ExecutionModePixelCenterInteger); whole {
			p.centre = 0
		}
		p.groups = int64(p.tilesAcross()) * int64((j.Height+tileSide-1)/tileSide)
	case grammar.ExecutionModelVertex:
		p.groups = int64((j.Vertices*j.Instances + maxLanes - 1) / maxLanes)
	default:
		p.groups, p.size = int64(j.Groups[0])*int64(j.Groups[1])*int64(j.Groups[2]), j.Invocations()
		_, p.quads = j.Mode(grammar.ExecutionModeDerivativeGroupQuadsKHR)
	}
	return p
}

func (p *places) tilesAcross() int { return (p.job.Width + tileSide - 1) / tileSide }

// inQuads places an index in rows of that width, two at a time.
func inQuads(index, width int) (x, y int) {
	quad, across := index/4, width/2
	return quad%across*2 + index&1, quad/across*2 + index>>1&1
}

func (p *places) pixel(group int64, lane int) (x, y int) {
	x, y = inQuads(lane, tileSide)
	across := p.tilesAcross()
	return int(group)%across*tileSide + x, int(group)/across*tileSide + y
}

// element returns the index of a pixel's or a vertex's outputs.
func (p *places) element(group int64, lane int) int {
	if p.job.Stage == grammar.ExecutionModelVertex {
		return int(group)*maxLanes + lane
	}
	x, y := p.pixel(group, lane)
	return y*p.job.Width + x
}

func (p *places) workgroup(group int64) [3]int {
	across, down := int64(p.job.Groups[0]), int64(p.job.Groups[1])
	return [3]int{int(group % across), int(group / across % down), int(group / across / down)}
}

func (p *places) local(index int) [3]int {
	size := p.job.LocalSize
	x, y := index%size[0], index/size[0]
	if p.quads {
		x, y = inQuads(index, size[0])
	}
	return [3]int{x, y % size[1], y / size[1]}
}

// identify returns a global invocation ID, a pixel, or a vertex and its instance.
func (p *places) identify(group int64, index int) (id [3]int) {
	switch p.job.Stage {
	case grammar.ExecutionModelFragment:
		id[0], id[1] = p.pixel(group, index)
	case grammar.ExecutionModelVertex:
		id[0], id[1] = p.element(group, index)%p.job.Vertices, p.element(group, index)/p.job.Vertices
	default:
		workgroup, local := p.workgroup(group), p.local(index)
		for axis := range id {
			id[axis] = workgroup[axis]*p.job.LocalSize[axis] + local[axis]
		}
	}
	return id
}

// find is the reverse of identify.
func (p *places) find(id [3]int) (group int64, index int, err error) {
	j := p.job
	limits := [3]int64{int64(j.Width), int64(j.Height), 1}
	switch j.Stage {
	case grammar.ExecutionModelFragment:
		group = int64(id[1]/tileSide)*int64(p.tilesAcross()) + int64(id[0]/tileSide)
	case grammar.ExecutionModelVertex:
		limits, group = [3]int64{int64(j.Vertices), int64(j.Instances), 1}, int64(id[1]*j.Vertices+id[0])/maxLanes
	default:
		for axis := len(id) - 1; axis >= 0; axis-- {
			limits[axis], group = int64(j.Groups[axis])*int64(j.LocalSize[axis]), group*int64(j.Groups[axis])+int64(id[axis]/j.LocalSize[axis])
		}
	}
	inside := min(id[0], id[1], id[2]) >= 0 && int64(id[0]) < limits[0] && int64(id[1]) < limits[1] && int64(id[2]) < limits[2]
	for index := 0; inside && index < p.size; index++ {
		if p.identify(group, index) == id {
			return group, index, nil
		}
	}
	return 0, 0, fmt.Errorf("there is no invocation (%d, %d, %d): the job has %dx%dx%d", id[0], id[1], id[2], limits[0], limits[1], limits[2])
}

func (p *places) name(group int64, index int) string {
	switch id := p.identify(group, index); {
	case p.job.Stage == grammar.ExecutionModelFragment:
		return fmt.Sprintf("pixel (%d, %d)", id[0], id[1])
	case p.job.Stage == grammar.ExecutionModelGLCompute:
		return fmt.Sprintf("invocation (%d, %d, %d)", id[0], id[1], id[2])
	case p.job.Instances > 1:
		return fmt.Sprintf("vertex %d of instance %d", id[0], id[1])
	default:
		return fmt.Sprintf("vertex %d", id[0])
	}
}

// lanes returns those that a wave starts with. Helpers complete the quads at a picture's edge.
func (p *places) lanes(group int64, base int) (launched, helpers lanes) {
	switch j := p.job; j.Stage {
	case grammar.ExecutionModelVertex:
		if j.Trace != nil {
			return 1 << p.traced, 0
		}
		return firstLanes(min(j.Vertices*j.Instances-int(group)*maxLanes, maxLanes)), 0
	case grammar.ExecutionModelGLCompute:
		return firstLanes(min(p.size-base, maxLanes)), 0
	}
	left, top := p.pixel(group, 0)
	var inside lanes
	for lane := range maxLanes {
		if x, y := inQuads(lane, tileSide); left+x < p.job.Width && top+y < p.job.Height {
			inside |= 1 << lane
		}
	}
	if p.job.Trace != nil {
		inside = 1 << p.traced
	}
	launched = inside.wholeQuads()
	return launched, launched &^ inside
}

// wholeQuads adds the lanes that share a quad with any in m.
func (m lanes) wholeQuads() lanes {
	const firstOfEachQuad = 0x1111111111111111
	return (m | m>>1 | m>>2 | m>>3) & firstOfEachQuad * 0xf
}
