package wgsl

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// ports is the entry point's interface. Inputs are its parameters, and outputs are members of the struct that it
// returns. What other functions use too is kept in a private variable.
type ports struct {
	attributes string
	params     []string
	prologue   []string // statements
	epilogue   []string

	members []string // of the outputs' struct
	outputs string   // that struct's name, and its variable's
	out     string
	private bool // the variable is not local to the entry point
}

type builtIn struct {
	id        grammar.BuiltIn
	name, typ string
	feature   string
}

var builtIns = [...]builtIn{
	{grammar.BuiltInPosition, "position", "vec4f", ""},
	{grammar.BuiltInClipDistance, "clip_distances", "", "clip_distances"},
	{grammar.BuiltInFragDepth, "frag_depth", "f32", ""},
	{grammar.BuiltInSampleMask, "sample_mask", "u32", ""},
	{grammar.BuiltInVertexIndex, "vertex_index", "u32", ""},
	{grammar.BuiltInInstanceIndex, "instance_index", "u32", ""},
	{grammar.BuiltInFragCoord, "position", "vec4f", ""},
	{grammar.BuiltInFrontFacing, "front_facing", "bool", ""},
	{grammar.BuiltInSampleId, "sample_index", "u32", ""},
	{grammar.BuiltInPrimitiveId, "primitive_index", "u32", "primitive_index"},
	{grammar.BuiltInLocalInvocationId, "local_invocation_id", "vec3u", ""},
	{grammar.BuiltInLocalInvocationIndex, "local_invocation_index", "u32", ""},
	{grammar.BuiltInGlobalInvocationId, "global_invocation_id", "vec3u", ""},
	{grammar.BuiltInWorkgroupId, "workgroup_id", "vec3u", ""},
	{grammar.BuiltInNumWorkgroups, "num_workgroups", "vec3u", ""},
	{grammar.BuiltInSubgroupSize, "subgroup_size", "u32", "subgroups"},
	{grammar.BuiltInSubgroupLocalInvocationId, "subgroup_invocation_id", "u32", "subgroups"},
}

func (w *writer) declareStage(size [3]analysis.Extent) {
	s := &w.ports
	s.attributes = w.stageAttributes(size)
	var inputs, outputs []analysis.Variable
	for _, id := range w.entry.Interface {
		switch v := w.info.Variable(id); {
		case v.BuiltIn.Set && w.use.of[id]&used == 0 && w.m.Arg(id, 1) == 0:
		case v.Class == grammar.StorageClassInput:
			inputs = append(inputs, v)
		case v.Class == grammar.StorageClassOutput:
			outputs = append(outputs, v)
			s.private = s.private || w.use.of[id]&usedOutsideEntry != 0
		}
	}
	byLocation := func(a, b analysis.Variable) int { return cmp.Compare(rank(&a), rank(&b)) }
	slices.SortStableFunc(inputs, byLocation)
	slices.SortStableFunc(outputs, byLocation)
	for i := range inputs {
		w.input(&inputs[i])
	}
	w.declareOutputs(outputs)
}

// rank puts the built-ins first.
func rank(v *analysis.Variable) int64 {
	if v.BuiltIn.Set {
		return -1
	}
	return int64(v.Location.Value)
}

func (w *writer) stageAttributes(size [3]analysis.Extent) string {
	switch w.entry.Model {
	case grammar.ExecutionModelVertex:
		return "@vertex"
	case grammar.ExecutionModelFragment:
		if _, early := w.entry.Mode(w.m, grammar.ExecutionModeEarlyFragmentTests); early && w.earlyTestsMatter() {
			w.Refuse(0, "early fragment tests in a shader that discards, or writes its depth, its mask or a resource", "")
		}
		return "@fragment"
	}
	text, last := "@compute @workgroup_size(", len(size)-1
	for last > 0 && size[last].Value == 1 && !size[last].Specialized {
		last--
	}
	for i, axis := range size {
		w.result.Entry.WorkgroupSize = append(w.result.Entry.WorkgroupSize, uint32(axis.Value))
		switch {
		case i > last:
		case axis.Specialized:
			text += w.Capture(func() { w.Format("$u0, ", 0, axis.Constant) })
		default:
			text += strconv.FormatUint(axis.Value, 10) + ", "
		}
	}
	return text[:len(text)-2] + ")"
}

func (w *writer) earlyTestsMatter() bool {
	return w.use.discards || w.use.writesBuffers || w.use.writesImages || slices.ContainsFunc(w.entry.Interface, func(id ir.ID) bool {
		return w.m.StorageClass(w.m.Type(id)) == grammar.StorageClassOutput && w.info.Index.Has(id, grammar.DecorationBuiltIn)
	})
}

// port returns the attributes of an input or output, a name for it, and the type that WGSL gives it.
func (w *writer) port(v *analysis.Variable) (attributes, hint, typ string) {
	id := grammar.BuiltIn(v.BuiltIn.Value)
	if w.info.Index.Has(v.ID, grammar.DecorationInvariant) && v.Class == grammar.StorageClassOutput && w.entry.Model == grammar.ExecutionModelVertex {
		if attributes = "@invariant "; !v.BuiltIn.Set || id != grammar.BuiltInPosition {
			w.Refuse(v.ID, "an invariant output other than the position", "")
		}
	}
	if !v.BuiltIn.Set {
		return w.location(v), cmp.Or(v.Name, "location"+strconv.Itoa(int(v.Location.Value))), w.TypeName(v.Type.ID)
	}
	at := slices.IndexFunc(builtIns[:], func(row builtIn) bool { return row.id == id })
	if at < 0 || id == grammar.BuiltInClipDistance && (v.Class == grammar.StorageClassInput || v.Type.Len > 8) ||
		builtIns[at].feature == "subgroups" && w.entry.Model == grammar.ExecutionModelVertex {
		w.Refuse(w.firstUse(v.ID), "the built-in variable "+id.String(), "glsl")
	}
	row := builtIns[at]
	if row.feature != "" {
		w.enable(row.feature)
	}
	if hint = row.name; id == grammar.BuiltInPosition {
		hint = "clip_position"
	} else if id == grammar.BuiltInFragCoord {
		hint = "frag_coord"
	}
	return attributes + "@builtin(" + row.name + ") ", hint, cmp.Or(row.typ, w.TypeName(v.Type.ID))
}

// firstUse finds an instruction to blame for a built-in, which has no source line.
func (w *writer) firstUse(variable ir.ID) ir.ID {
	for id := range w.m.All() {
		if w.m.Target(id) == variable && w.m.Pos(id) != 0 {
			return id
		}
	}
	return variable
}

func (w *writer) location(v *analysis.Variable) string {
	text := "@location(" + strconv.Itoa(int(v.Location.Value)) + ") "
	if (w.entry.Model == grammar.ExecutionModelVertex) == (v.Class == grammar.StorageClassInput) { // it is no varying
		return text
	}
	has := func(d grammar.Decoration) bool { return w.info.Index.Has(v.ID, d) }
	kind, sampling := "perspective", ""
	if has(grammar.DecorationNoPerspective) {
		kind = "linear"
	}
	switch {
	case has(grammar.DecorationFlat) || w.m.IsInt(v.Type.ID):
		kind = "flat"
	case has(grammar.DecorationSample):
		sampling = ", sample"
	case has(grammar.DecorationCentroid):
		sampling = ", centroid"
	case kind == "perspective":
		return text
	}
	return text + "@interpolate(" + kind + sampling + ") "
}

func listed(v *analysis.Variable, name string) host.Variable {
	return host.Variable{Source: v.Name, Name: name, Location: v.Location.Value, Index: v.Index.Value}
}

func (w *writer) input(v *analysis.Variable) {
	attributes, hint, typ := w.port(v)
	s, own, name := &w.ports, w.TypeName(v.Type.ID), w.Unique(hint)
	param, shared := name, w.use.of[v.ID]&usedOutsideEntry != 0
	if shared {
		param = w.Unique(hint + "_in")
	}
	value := param
	if v.Type.Kind == analysis.Array {
		value = w.TypeName(v.Type.Elem.ID) + "(" + value + ")"
	}
	if own != typ {
		value = own + "(" + value + ")"
	}
	if shared {
		w.Line("var<private> ", name, ": ", own, ";")
		s.prologue, value = append(s.prologue, name+" = "+value), name
	}
	w.Bind(v.ID, value)
	if s.params = append(s.params, attributes+param+": "+typ); !v.BuiltIn.Set {
		w.result.Inputs = append(w.result.Inputs, listed(v, param))
	}
}

func (w *writer) declareOutputs(outputs []analysis.Variable) {
	s := &w.ports
	isPosition := func(v analysis.Variable) bool {
		return v.BuiltIn.Set && grammar.BuiltIn(v.BuiltIn.Value) == grammar.BuiltInPosition
	}
	if w.entry.Model == grammar.ExecutionModelVertex && !slices.ContainsFunc(outputs, isPosition) {
		s.members = append(s.members, "@builtin(position) "+w.Unique("clip_position")+": vec4f")
	}
	if len(outputs)+len(s.members) == 0 {
		return
	}
	s.outputs, s.out = w.Unique("Outputs"), w.Unique("out")
	blends := slices.ContainsFunc(outputs, func(v analysis.Variable) bool { return v.Index.Value != 0 })
	for i := range outputs {
		w.output(&outputs[i], blends)
	}
	if s.private {
		w.Line("var<private> ", s.out, ": ", s.outputs, ";")
	}
}

func (w *writer) output(v *analysis.Variable, blends bool) {
	id := grammar.BuiltIn(v.BuiltIn.Value)
	if id == grammar.BuiltInPointSize { // WebGPU's points are one pixel
		w.Bind(v.ID, w.Unique("point_size"))
		w.private(v.ID)
		return
	}
	attributes, hint, typ := w.port(v)
	s, name := &w.ports, w.Unique(hint)
	if blends && !v.BuiltIn.Set {
		if w.enable("dual_source_blending"); v.Location.Value != 0 {
			w.Refuse(v.ID, "a second blend source together with a second target", "")
		}
		attributes += "@blend_src(" + strconv.Itoa(int(v.Index.Value)) + ") "
	}
	if s.members = append(s.members, attributes+name+": "+typ); !v.BuiltIn.Set {
		w.result.Outputs = append(w.result.Outputs, listed(v, name))
	}
	if id == grammar.BuiltInSampleMask { // an array in SPIR-V
		w.Bind(v.ID, name)
		w.private(v.ID)
		s.epilogue = append(s.epilogue, s.out+"."+name+" = u32("+name+"[0])")
		return
	}
	if w.Bind(v.ID, s.out+"."+name); w.m.Arg(v.ID, 1) != 0 {
		s.prologue = append(s.prologue, s.out+"."+name+" = "+w.Capture(func() { w.Initializer(v.ID) }))
	}
}

// openEntry writes the entry point up to its body.
func (w *writer) openEntry() {
	s := &w.ports
	if s.outputs != "" {
		w.Write("struct ", s.outputs)
		w.Open()
		for _, member := range s.members {
			w.Line(member, ",")
		}
		w.Close("\n")
	}
	w.Write(s.attributes, "\nfn ", w.Name(w.entry.Function), "(")
	if len(s.params) == 1 {
		w.Write(s.params[0])
	} else if len(s.params) > 1 {
		for _, param := range s.params {
			w.Write("\n    ", param, ",")
		}
		w.Write("\n")
	}
	if w.Write(")"); s.outputs != "" {
		w.Write(" -> ", s.outputs)
	}
	if w.Open(); s.outputs != "" && !s.private {
		w.Line("var ", s.out, ": ", s.outputs, ";")
	}
	for _, statement := range s.prologue {
		w.Line(statement, ";")
	}
}

// exit writes a terminator that leaves the function. WGSL's discard only demotes, so a return follows it.
func (w *writer) exit(id ir.ID) {
	if legalize.IsDiscard(w.m.Op(id)) {
		w.Line("discard;")
	}
	switch typ := w.m.Type(w.current.ID); {
	case w.current.ID == w.entry.Function && w.ports.outputs != "":
		for _, statement := range w.ports.epilogue {
			w.Line(statement, ";")
		}
		w.Line("return ", w.ports.out, ";")
	case w.m.Op(typ) == grammar.OpTypeVoid:
		w.Line("return;")
	default:
		w.Line("return ", w.TypeName(typ), "();")
	}
}
