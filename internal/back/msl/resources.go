package msl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// firstExtraBuffer is the index of the buffer of sizes. Those above it are left to the host, for its vertices.
const firstExtraBuffer = 24

// crossSizesBuffer is where SPIRV-Cross has that buffer.
const crossSizesBuffer = 25

// tableSize returns how many indexes of a class resources may have.
func tableSize(class string) int {
	switch class {
	case "texture":
		return 128
	case "sampler":
		return 16
	}
	return firstExtraBuffer
}

func directClass(b *slots.Binding) string {
	switch {
	case b.Kind == analysis.DescriptorSampler:
		return "sampler"
	case b.Kind.IsBuffer() || b.Kind == analysis.DescriptorAccelerationStructure:
		return "buffer"
	}
	return "texture"
}

// isIndirect reports whether an array of resources is too long for its table, and so is an argument buffer.
func isIndirect(b *slots.Binding) bool {
	return b.Length == slots.Unbounded || b.Length > tableSize(directClass(b))
}

func argumentClass(b *slots.Binding) (class string, count int) {
	if isIndirect(b) {
		return "buffer", 1
	}
	return directClass(b), max(b.Length, 1)
}

// resource is how a variable was declared.
type resource struct {
	*slots.Binding
	reads, writes bool // for a storage image, what the code does
}

func (w *writer) declareResources() {
	for _, b := range w.stage.Slots.Bindings {
		for _, id := range b.Views {
			w.resources[id] = &resource{Binding: b}
		}
	}
	measuring := w.findAccess()
	for _, b := range w.stage.Slots.Bindings {
		if len(b.Views) == 0 {
			continue
		}
		t := w.stage.Info.TypeOf(b.Views[0]).Elem
		if t.Kind == analysis.Array && t.Elem.Kind == analysis.Array {
			w.Refuse(b.ID, "an array of arrays of resources", "hlsl60")
		}
		if b.Kind.IsBuffer() {
			w.declareBuffer(b)
		} else {
			w.declareHandle(b, t.Innermost())
		}
	}
	if len(measuring) > 0 {
		w.entry.sizes = w.Unique("buffer_sizes")
		w.argument("constant uint*", w.entry.sizes, "buffer", w.sizesIndex, false)
		w.globals.share("constant uint*", w.entry.sizes, measuring...)
	}
}

// findAccess notes what is done to each storage image, since fewer formats can be both read and written.
// It returns the functions that ask for the length of an array.
func (w *writer) findAccess() (measuring []ir.ID) {
	for _, f := range w.m.Functions {
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				switch op := w.m.Op(id); op {
				case grammar.OpImageRead, grammar.OpImageWrite, grammar.OpImageTexelPointer:
					if r := w.resources[legalize.HandleRoot(w.m, w.m.Arg(id, 0))]; r != nil {
						r.reads, r.writes = r.reads || op != grammar.OpImageWrite, r.writes || op != grammar.OpImageRead
					}
				case grammar.OpArrayLength:
					measuring = append(measuring, f.ID)
				}
			}
		}
	}
	return measuring
}

func (w *writer) argument(typ, name, class string, index uint32, writable bool) {
	attribute := class + "(" + strconv.Itoa(int(index)) + ")"
	if writable && w.stage.HasInterlock() {
		attribute += ", raster_order_group(0)"
	}
	w.entry.arguments = append(w.entry.arguments, member{typ, name, attribute})
}

// indirect returns the type of an argument buffer that holds an array of resources.
func (w *writer) indirect(element string) string {
	w.needs(30)
	return "const device " + w.template("Descriptor", "typename T", "T value;") + "<" + element + ">*"
}

func (w *writer) declareHandle(b *slots.Binding, t *analysis.Type) {
	id := b.Views[0]
	var typ string
	if t.Kind == analysis.Image {
		typ = w.textureType(t.ID, id, w.accessOf(w.resources[id], t))
	} else {
		typ = w.TypeName(t.ID)
	}
	parameter := typ
	if isIndirect(b) {
		typ = w.indirect(typ)
		parameter = typ
	} else if b.Length > 0 {
		typ = arrayOf(typ, b.Length)
		parameter = "thread const " + typ + "&"
	}
	b.Text = w.Name(id)
	w.argument(typ, b.Text, b.Class, b.Slot.Index, b.Writes)
	w.globals.share(parameter, b.Text, id)
}

func (w *writer) accessOf(r *resource, t *analysis.Type) string {
	switch {
	case !t.Image.Storage:
		return ""
	case r.writes && t.Image.Multisampled:
		w.Refuse(r.ID, "a multisampled storage image", "hlsl60")
	case r.reads && r.writes:
		return "read_write"
	case r.writes:
		return "write"
	}
	return "read"
}

// declareBuffer makes a buffer's first variable the argument, and each other a view of that.
func (w *writer) declareBuffer(b *slots.Binding) {
	space := "constant "
	if b.Kind == analysis.DescriptorStorageBuffer {
		if space = "const device "; b.Writes {
			space = "device "
		}
	}
	var elements []string
	for view, id := range b.Views {
		s := w.layouts.behind(w.stage.Info, w.m.Type(id))
		block := space + w.storedType(s)
		if w.stage.Info.Index.Name(id) == "" {
			w.Bind(id, w.Unique(cmp.Or(s.typ.StructName, "buffer")+"_data"))
		}
		name, typ := w.Name(id), block+"&"
		switch {
		case isIndirect(b):
			typ = w.indirect(block + "*")
		case b.Length > 0:
			typ = block + "* const thread*"
		}
		switch {
		case b.Length > 0 && !isIndirect(b):
			for i := len(elements); i < b.Length; i++ {
				elements = append(elements, w.Unique(name+"_"+strconv.Itoa(i)))
				w.argument(block+"*", elements[i], b.Class, b.Slot.Index+uint32(i), b.Writes)
			}
			cast := "(" + block + "*)"
			if view == 0 {
				cast = ""
			}
			w.entry.prologue = append(w.entry.prologue, block+"* "+name+"[] = {"+cast+strings.Join(elements, ", "+cast)+"};")
		case view == 0:
			w.argument(typ, name, b.Class, b.Slot.Index, b.Writes)
		case isIndirect(b):
			w.entry.prologue = append(w.entry.prologue, typ+" "+name+" = ("+typ+")"+b.Text+";")
		default:
			w.entry.prologue = append(w.entry.prologue, typ+" "+name+" = *("+block+"*)&"+b.Text+";")
		}
		b.Text = cmp.Or(b.Text, name)
		w.globals.share(typ, name, id)
	}
}

// sizeOf notes for the map that the host must supply a buffer's size, at its index in the buffer of sizes.
func (w *writer) sizeOf(r *resource) {
	if slices.ContainsFunc(w.result.Extras, func(extra host.Extra) bool { return extra.Of == r.Text }) {
		return
	}
	w.result.Extras = append(w.result.Extras, host.Extra{
		Kind: host.BufferSize, Name: w.entry.sizes, Slot: &host.Slot{Index: w.sizesIndex}, Class: "buffer", Offset: 4 * r.Slot.Index, Of: r.Text,
	})
}

// isDepth reports whether an image is one of Metal's depth textures.
func (w *writer) isDepth(t analysis.ImageType, handle ir.ID) bool {
	return w.stage.IsCompared(handle) || t.Depth && !t.Storage && (t.Dim == grammar.Dim2D || t.Dim == grammar.DimCube) && t.Component.IsFloat()
}

func (w *writer) textureType(typ, handle ir.ID, access string) string {
	t, name := w.stage.Info.Type(typ).Image, "texture"
	if w.isDepth(t, handle) {
		if name = "depth"; t.Dim == grammar.Dim1D {
			w.Refuse(handle, "a one-dimensional depth texture", "hlsl50")
		}
	}
	switch t.Dim {
	case grammar.Dim1D:
		name += "1d"
	case grammar.Dim2D, grammar.DimRect:
		name += "2d"
	case grammar.Dim3D:
		name += "3d"
	case grammar.DimCube:
		name += "cube"
	case grammar.DimBuffer:
		name += "_buffer"
	default:
		w.Refuse(handle, "an image of the shape "+t.Dim.String(), "glsl")
	}
	if t.Multisampled {
		name += "_ms"
	}
	if t.Arrayed {
		name += "_array"
	}
	if t.Component.Bits() == 64 {
		w.Refuse(handle, "an image of 64-bit integers", "hlsl60")
	}
	if access != "" {
		access = ", access::" + access
	}
	return name + "<" + w.TypeName(w.m.Arg(typ, 0)) + access + ">"
}
