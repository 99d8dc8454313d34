package check

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

var repeatedLayouts = &need{Desktop: 420, ES: 300, Extensions: exts{dialect.ARB_enhanced_layouts, dialect.ARB_shading_language_420pack}, Or: forSPIRV}

// layoutQualifier adds the items of one layout(...) to q.
func (c *Checker) layoutQualifier(q *types.Qualifiers, word *syntax.Qualifier, at place) {
	var room [8]types.LayoutItem
	items := append(room[:0], q.Layout...)
	for i := range word.Args {
		arg := &word.Args[i]
		row := c.layoutRow(arg, q.Storage, at)
		switch name := c.text(arg.Name); {
		case row.name == "":
		case types.Layout(items).Has(row.id) && !c.Meets(repeatedLayouts) && row.id != types.Packing && row.id != types.RowMajor:
			c.unavailable(repeatedLayouts, arg.Pos, "repeating '%s'", name)
		case row.value == number && arg.Value.Kind == syntax.NoExpr:
			c.errorf(arg.Pos, "'%s' needs a value, as in '%[1]s = 0'", name)
		case row.value != number && arg.Value.Kind != syntax.NoExpr:
			c.errorf(arg.Pos, "'%s' takes no value", name)
		case row.value != number:
			items = append(items, types.LayoutItem{ID: row.id, Value: row.value})
		default:
			if value, ok := c.layoutValue(arg, row.id); ok {
				items = append(items, types.LayoutItem{ID: row.id, Value: value})
			}
		}
	}
	q.Layout = c.layouts.List(items...)
}

// foundLayout remembers an answer of findLayout, since a header may declare hundreds of resources alike.
type foundLayout struct {
	name    token.Name
	storage types.Storage
	at      place
	known   bool
	row     layoutRow
}

// layoutRow finds what a layout qualifier means here, or reports why it means nothing.
func (c *Checker) layoutRow(arg *syntax.Argument, storage types.Storage, at place) layoutRow {
	written := c.text(arg.Name)
	name := written
	last := &c.lastLayouts[arg.Name%token.Name(len(c.lastLayouts))]
	if last.name != arg.Name || last.storage != storage || last.at != at || arg.Name == 0 {
		last.name, last.storage, last.at = arg.Name, storage, at
		last.row, last.known = c.findLayout(name, storage, at)
	}
	found, known := last.row, last.known
	if !known && (!c.IsES() || c.Rules != dialect.OpenGL) {
		name = strings.ToLower(written)
		found, known = c.findLayout(name, storage, at)
	}
	switch {
	case !known:
		c.errorf(arg.Pos, "there is no layout qualifier '%s'", written)
		c.didYouMean(arg.Pos, name, layoutNames)
	case found.name == "":
		c.errorf(arg.Pos, "the layout qualifier '%s' cannot be applied to %s", written, describePlace(storage, at))
	case !c.require(found.need, arg.Pos, written):
		return layoutRow{}
	}
	return found
}

// findLayout returns a name's row, which is empty if the name is known but does not apply here.
func (c *Checker) findLayout(name string, storage types.Storage, at place) (found layoutRow, known bool) {
	if strings.HasPrefix(name, "blend_support_") {
		name = "blend_support_"
	}
	for i := range layoutRows {
		if row := &layoutRows[i]; row.name == name {
			if known = true; row.storages.has(storage) && row.places&at != 0 {
				if found = *row; row.need == nil || row.need.Stages == 0 || row.need.Stages.Has(c.Stage) {
					break
				}
			}
		}
	}
	if !known {
		if found, known = formatLayout(name); !found.storages.has(storage) && !c.bindless() || found.places&at == 0 {
			found = layoutRow{}
		}
	}
	return found, known
}

func formatLayout(name string) (row layoutRow, known bool) {
	row = layoutRow{name: name, id: types.Format, storages: uniform | heap | 1<<types.ParamIn, places: onVariable | onMember}
	for _, f := range &formatRows {
		if f.name == name {
			row.value, row.need = uint32(f.format), f.need
			return row, true
		}
	}
	for i, f := range &sizeFormatRows {
		if f.name == name {
			row.value, row.need = firstSizeFormat+uint32(i), sizeFormats
			return row, true
		}
	}
	return layoutRow{}, false
}

func layoutNames(yield func(string) bool) {
	for i := range layoutRows {
		if !yield(layoutRows[i].name) {
			return
		}
	}
	for i := range formatRows {
		if !yield(formatRows[i].name) {
			return
		}
	}
}

func layoutName(id types.LayoutID) string {
	for i := range layoutRows {
		if layoutRows[i].id == id {
			return layoutRows[i].name
		}
	}
	return "an image format"
}

func describePlace(storage types.Storage, at place) string {
	switch what := "'" + storage.String() + "'"; at {
	case onBlock:
		return "a block declared " + what
	case onMember:
		return "a member of a block declared " + what
	case onDefault:
		return what + " alone"
	default:
		if storage == types.Temporary || storage == types.Global {
			return "a " + storage.String() + " variable"
		}
		return "a variable declared " + what
	}
}

// layoutRanges bounds the qualifiers that take a number. A limit, if named, is one more than the most.
var layoutRanges = [...]struct {
	least, most uint32
	limit       string
	powerOfTwo  bool
}{
	types.Component:            {most: 3},
	types.Index:                {most: 1<<16 - 1},
	types.Align:                {most: 1 << 30, powerOfTwo: true},
	types.BufferReferenceAlign: {most: 1 << 30, powerOfTwo: true},
	types.DescriptorStride:     {most: 1 << 30, powerOfTwo: true},
	types.DescriptorSize:       {most: 1 << 30, powerOfTwo: true},
	types.ShadingRateX:         {most: 1 << 30, powerOfTwo: true},
	types.ShadingRateY:         {most: 1 << 30, powerOfTwo: true},
	types.Stream:               {most: 3},
	types.XfbBuffer:            {most: 255, limit: "gl_MaxTransformFeedbackBuffers"},
	types.LocalSizeX:           {least: 1, most: 1<<31 - 1},
	types.LocalSizeY:           {least: 1, most: 1<<31 - 1},
	types.LocalSizeZ:           {least: 1, most: 1<<31 - 1},
	types.Invocations:          {least: 1, most: 32},
	types.Views:                {least: 1, most: 1<<31 - 1},
}

var layoutExpressions = &need{Desktop: 440, Extensions: exts{dialect.ARB_enhanced_layouts}, Or: forSPIRV}

func (c *Checker) layoutValue(arg *syntax.Argument, id types.LayoutID) (uint32, bool) {
	name := c.text(arg.Name)
	if id == types.HeapOffset {
		return c.heapOffset(&arg.Value)
	}
	if id == types.SecondaryViewOffset { // the only one with a sign
		return uint32(c.integer(c.value(&arg.Value))), true
	}
	if arg.Value.Kind != syntax.Number && arg.Value.Kind != syntax.BadExpr {
		c.require(layoutExpressions, arg.Pos, "an expression in a layout qualifier")
	}
	value, ok := c.number(&arg.Value, name)
	least, most := uint32(0), uint32(1<<31-1)
	if int(id) < len(layoutRanges) && layoutRanges[id].most != 0 && ok {
		r := &layoutRanges[id]
		if least, most = r.least, r.most; r.limit != "" {
			most = min(most, c.limit(r.limit, 0)-1)
		}
		if r.powerOfTwo && bits.OnesCount32(value) != 1 {
			c.errorf(arg.Pos, "%s must be a power of two, and is %d", name, value)
			return 0, false
		}
	}
	if ok && (value < least || value > most) {
		c.errorf(arg.Pos, "%s must be from %d to %d, and is %d", name, least, most, value)
		return 0, false
	}
	return value, ok
}

// checkFormat checks the format of an image, and its absence.
func (c *Checker) checkFormat(q *types.Qualifiers, typ types.Type, pos diag.Pos) {
	value, found := q.Layout.Get(types.Format)
	image := c.Types.Base(typ)
	switch {
	case typ == types.Invalid || !found && !image.IsStorageImage():
		return
	case !image.IsStorageImage():
		c.errorf(pos, "only an image can have a format, and this is %s", c.typeName(typ))
		return
	case !found:
		c.checkNoFormat(q, pos)
		return
	case value >= firstSizeFormat:
		row := sizeFormatRows[value-firstSizeFormat]
		if value = uint32(row.float); image.Scalar().IsSigned() {
			value = uint32(row.signed)
		} else if image.Scalar().IsInt() {
			value = uint32(row.unsigned)
		}
		q.Layout = q.Layout.With(types.Format, value)
	}
	texel, format := image.Scalar(), grammar.ImageFormat(value)
	if texel == eval.Float16 {
		texel = eval.Float32
	}
	if !slices.ContainsFunc(formatRows[:], func(row formatRow) bool { return row.format == format && row.texel == texel }) {
		c.errorf(pos, "this format does not suit the texels of %s", c.typeName(image))
	}
	single := format == grammar.ImageFormatR32f || format == grammar.ImageFormatR32i || format == grammar.ImageFormatR32ui
	if c.IsES() && !single && !q.Flags.Has(types.ReadOnly|types.WriteOnly) && texel.Bits() == 32 {
		c.errorf(pos, "in OpenGL ES, an image must be readonly or writeonly unless its format is r32f, r32i or r32ui")
	}
}

func (c *Checker) checkNoFormat(q *types.Qualifiers, pos diag.Pos) {
	switch {
	case q.Storage != types.Uniform || c.Enabled.Has(dialect.EXT_shader_image_load_formatted):
	case c.IsES() && c.Rules == dialect.OpenGL:
		c.lacking(pos, "in OpenGL ES, an image needs a format, as in layout(rgba8)")
	case !q.Flags.Has(types.WriteOnly) && !c.bindless():
		c.lacking(pos, "an image that is not writeonly needs a format, as in layout(rgba8), or #extension GL_EXT_shader_image_load_formatted")
	}
}
