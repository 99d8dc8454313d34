// Package job describes a run of a shader in the terms that every device shares: an entry
// point with its types laid out, and the bytes that are bound to its variables.
package job

import "io"

// Job is a shader and all that it runs on. A device changes its buffers, images and outputs in place.
type Job struct {
	*Shader `json:"-"`
	Log     io.Writer             `json:"-"` // for debugPrintfEXT; may be nil
	Report  func(done, total int) `json:"-"` // may be nil

	Prepared Resource `json:"-"` // from Runtime.Prepare; may be nil
	Trace    *Trace   `json:"-"` // may be nil
	// Indirect, if not nil, is a buffer that has the three counts for Groups at IndirectOffset.
	Indirect       Memory `json:"-"`
	IndirectOffset int

	Groups        [3]int // of a compute shader
	Width, Height int    // of a fragment shader's picture
	Vertices      int
	Instances     int
	SubgroupSize  int // zero for the device's own
	Unchecked     bool

	Buffers []*Buffer
	Images  []*Image
	Bound   []Range // for each of the shader's bindings, its Buffers or Images
	// Data holds, for each of the shader's variables that is an input or an output, a value for
	// every vertex or pixel. A fragment input has one for all pixels, or none for the default.
	Data [][]byte
}

// Range is a run of elements.
type Range struct{ First, Count int }

// Buffer is the memory behind a block or a buffer reference.
type Buffer struct {
	Name     string
	Data     []byte
	Writable bool
	Address  uint64 // the device sets it
	Links    []Link

	Resident     Memory `json:"-"` // if not nil, it stands for Data
	ResidentSize int
}

// Link is a place in a buffer that is to hold the address of another.
type Link struct{ Offset, Target int }

// Relocate fills in the links, once every buffer has its address.
func (j *Job) Relocate() {
	for _, buffer := range j.Buffers {
		for _, link := range buffer.Links {
			Put(buffer.Data[link.Offset:], 8, j.Buffers[link.Target].Address)
		}
	}
}

// ResidentAt returns the memory of one of a binding's resources, or nil if the job holds its data.
func (j *Job) ResidentAt(binding *Binding, element int) Memory {
	index := j.Bound[binding.Index].First + element
	if binding.Kind.IsBuffer() {
		return j.Buffers[index].Resident
	}
	return j.Images[index].Resident
}

// Residents yields the resident memory that the job uses, perhaps more than once.
func (j *Job) Residents(yield func(Memory) bool) {
	for _, binding := range j.Bindings {
		for i := range j.Bound[binding.Index].Count {
			if memory := j.ResidentAt(binding, i); memory != nil && !yield(memory) {
				return
			}
		}
	}
	if j.Indirect != nil {
		yield(j.Indirect)
	}
}
