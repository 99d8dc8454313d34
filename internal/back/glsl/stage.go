package glsl

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

func direction(class grammar.StorageClass) string {
	if class == grammar.StorageClassInput {
		return "in "
	}
	return "out "
}

// facesHost reports whether a stage variable is a vertex attribute or a color, and so no varying.
func (w *writer) facesHost(class grammar.StorageClass) bool {
	return w.entry.Model == grammar.ExecutionModelVertex && class == grammar.StorageClassInput ||
		w.entry.Model == grammar.ExecutionModelFragment && class == grammar.StorageClassOutput
}

// isArrayed reports whether a variable's outer array has an element for each vertex or primitive.
func (w *writer) isArrayed(v *analysis.Variable) bool {
	typ := w.m.Pointee(w.m.Type(v.ID))
	if !w.m.IsArray(typ) {
		return false
	}
	var members []decorations
	if inner := w.m.WithoutArrays(typ); w.m.Op(inner) == grammar.OpTypeStruct {
		members = w.memberDecorations(inner)
	}
	own, isInput := w.ownDecorations(v.ID, members), v.Class == grammar.StorageClassInput
	switch w.entry.Model {
	case grammar.ExecutionModelTessellationControl:
		return !own.has(grammar.DecorationPatch)
	case grammar.ExecutionModelTessellationEvaluation, grammar.ExecutionModelGeometry:
		return isInput && !own.has(grammar.DecorationPatch)
	case grammar.ExecutionModelMeshEXT:
		return !isInput
	}
	return own.has(grammar.DecorationPerVertexKHR)
}

func (w *writer) isBlock(typ ir.ID) bool {
	return w.m.Op(typ) == grammar.OpTypeStruct && (w.index.Has(typ, grammar.DecorationBlock) || w.index.Has(typ, grammar.DecorationBufferBlock))
}

func (w *writer) hasLocations(v *analysis.Variable) bool {
	switch {
	case w.facesHost(v.Class):
		return w.has(&endLocations)
	case w.isBlock(v.Type.Innermost().ID):
		return w.has(&blockLocations)
	}
	return w.has(&varyingLocations)
}

// namesComponent reports whether a varying's component is told by its name, as its location is.
func (w *writer) namesComponent(v *analysis.Variable) bool {
	return v.Component.Value != 0 && !w.has(&varyingLocations) &&
		(w.entry.Model == grammar.ExecutionModelVertex || w.entry.Model == grammar.ExecutionModelFragment)
}

func locationOf(v *analysis.Variable) uint32 {
	if members := v.Type.Innermost().Members; !v.Location.Set && len(members) > 0 {
		return members[0].Location.Value
	}
	return v.Location.Value
}

// nameStageVariables returns the name by which the host or another stage knows each variable. OpenGL
// matches blocks, structs and what has no location by name, so those are named by location and position.
func (w *writer) nameStageVariables(variables []analysis.Variable) map[ir.ID]string {
	names, taken := map[ir.ID]string{}, map[string]bool{}
	for i := range variables {
		v := &variables[i]
		inner := v.Type.Innermost()
		if v.IsBuiltIn() || w.vulkan || w.facesHost(v.Class) {
			continue
		}
		w.nameByPosition(inner)
		if isBlock := w.isBlock(inner.ID); isBlock || !w.hasLocations(v) {
			name := "varying" + itoa(locationOf(v))
			if w.namesComponent(v) {
				name += "_" + itoa(v.Component.Value)
			}
			if w.p.Claim(name); !isBlock && taken[name] {
				w.need(&feature{"an input and an output at the same location, which would need the same name", varyingLocations.glsl, varyingLocations.essl, ""}, v.ID)
			}
			if names[v.ID] = name; !isBlock {
				taken[name] = true
				w.p.Bind(v.ID, name)
			}
		}
	}
	for i := range variables {
		v := &variables[i]
		if _, named := names[v.ID]; !named && !v.IsBuiltIn() && w.facesHost(v.Class) {
			names[v.ID] = w.p.Name(v.ID)
		}
	}
	return names
}

func (w *writer) nameByPosition(t *analysis.Type) {
	if t.Kind != analysis.Struct || w.types.varying[t.ID] {
		return
	}
	if w.types.varying == nil {
		w.types.varying = map[ir.ID]bool{}
	}
	w.types.varying[t.ID] = true
	for i, member := range t.Members {
		w.p.BindMember(t.ID, i, "m"+itoa(i))
		w.nameByPosition(member.Innermost())
	}
}

func (w *writer) declareStageVariables(variables []analysis.Variable, names map[ir.ID]string) {
	for i := range variables {
		v := &variables[i]
		described := host.Variable{Source: v.Name, Name: names[v.ID], Location: locationOf(v), Component: v.Component.Value, Index: v.Index.Value}
		switch {
		case v.BuiltIn.Set:
			w.declareBuiltIn(v)
			continue
		case v.IsBuiltIn():
			w.declareBuiltInBlock(v)
			continue
		case w.isBlock(v.Type.Innermost().ID):
			described.Name = w.declareStageBlock(v, names[v.ID])
		case w.legacy:
			described.Name = w.declareLegacyVariable(v)
		default:
			described.Name = w.p.Name(v.ID)
			w.declare(v.ID, func() {
				typ := w.m.Pointee(w.m.Type(v.ID))
				w.p.Line(w.stageQualifiers(v, w.withFlat(v, v.Type, w.ownDecorations(v.ID, nil)), true), direction(v.Class),
					w.precision(v.ID, typ), w.p.TypeName(w.m.WithoutArrays(typ)), " ", described.Name, w.stageDimensions(v), ";")
			})
		}
		if v.Class == grammar.StorageClassInput {
			w.hostMap.Inputs = append(w.hostMap.Inputs, described)
		} else {
			w.hostMap.Outputs = append(w.hostMap.Outputs, described)
		}
	}
}

func (w *writer) stageDimensions(v *analysis.Variable) string {
	text := w.dimensions(w.m.Pointee(w.m.Type(v.ID)))
	if _, inner, _ := strings.Cut(text, "]"); w.isArrayed(v) {
		return "[]" + inner
	}
	return text
}

// declareStageBlock declares a block of inputs or outputs, and returns its name.
func (w *writer) declareStageBlock(v *analysis.Variable, name string) string {
	p, block := w.p, v.Type.Innermost()
	w.need(&stageBlocks, w.usage.firstOf(w.m, v.ID))
	if name == "" {
		name = w.blockName(v)
	}
	members := w.memberDecorations(block.ID)
	own := w.ownDecorations(v.ID, members)
	instance := w.instanceName(v, w.vulkan)
	// What a block cannot be qualified with goes to each member.
	var inherited decorations
	own = slices.DeleteFunc(own, func(d ir.Decoration) bool {
		isOfMembers := d.Kind == grammar.DecorationInvariant || d.Kind >= grammar.DecorationNoPerspective && d.Kind <= grammar.DecorationSample && d.Kind != grammar.DecorationPatch
		if isOfMembers {
			inherited = append(inherited, d)
		}
		return isOfMembers
	})
	w.declare(v.ID, func() {
		p.Line(w.stageQualifiers(v, own, true), direction(v.Class), name, " {")
		for i, member := range block.Members {
			list := append(members[i].ofMemberAlone(), inherited...)
			if !own.has(grammar.DecorationPatch) {
				list = w.withFlat(v, member.Type, list)
			}
			p.Line("    ", w.stageQualifiers(v, list, true), w.declarator(member.ID, p.Member(block.ID, i)), ";")
		}
		if instance != "" {
			instance = " " + instance + w.stageDimensions(v)
		}
		p.Line("}", instance, ";")
	})
	return name
}

// declareLegacyVariable declares an attribute or a varying, or binds an output to gl_FragData. It returns the name.
func (w *writer) declareLegacyVariable(v *analysis.Variable) string {
	m, p, typ, at := w.m, w.p, w.m.Pointee(w.m.Type(v.ID)), w.usage.firstOf(w.m, v.ID)
	isInteger, facesHost := holdsIntegers(v.Type), w.facesHost(v.Class)
	if facesHost && v.Class == grammar.StorageClassOutput {
		if isInteger {
			w.need(&integerOutputs, at)
		}
		name := "gl_FragData["
		if v.Index.Value != 0 {
			name = "gl_SecondaryFragDataEXT["
			w.need(&dualSources, at)
		}
		if v.Location.Value != 0 {
			w.need(&drawBuffers, at)
		}
		name += itoa(v.Location.Value) + "]"
		p.Bind(v.ID, name+[...]string{1: ".x", ".xy", ".xyz", ""}[m.Components(typ)])
		return name
	}
	name, storage := p.Name(v.ID), "varying "
	switch {
	case facesHost && isInteger: // the host passes it as floats
		storage = "attribute "
		p.Bind(v.ID, p.TypeName(typ)+"("+name+")")
		typ = m.Vector(m.Float(32), m.Components(typ))
	case facesHost:
		storage = "attribute "
	case v.Class == grammar.StorageClassInput && !w.usage.isUsed(v.ID):
		return name
	case isInteger:
		w.need(&flatVaryings, at)
	}
	w.declare(v.ID, func() {
		p.Line(w.stageQualifiers(v, w.ownDecorations(v.ID, nil), false), storage, w.precision(v.ID, typ), w.declarator(typ, name), ";")
	})
	return name
}
