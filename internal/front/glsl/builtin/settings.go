package builtin

import (
	"cmp"
	"slices"
	"strings"
)

// Setting is a limit that glslc's -flimit can change.
type Setting struct {
	Name    string // as glslc spells it
	Key     string // the constant's name without "gl_", and then X, Y or Z if it is a vector
	Default int
}

// meshSettings have no constant in the language.
var meshSettings = [...]Setting{
	{Name: "MaxMeshOutputVerticesEXT", Default: 256}, {Name: "MaxMeshOutputPrimitivesEXT", Default: 256},
	{Name: "MaxMeshWorkGroupSizeX_EXT", Default: 128}, {Name: "MaxTaskWorkGroupSizeX_EXT", Default: 128},
	{Name: "MaxMeshWorkGroupSizeY_EXT", Default: 128}, {Name: "MaxTaskWorkGroupSizeY_EXT", Default: 128},
	{Name: "MaxMeshWorkGroupSizeZ_EXT", Default: 128}, {Name: "MaxTaskWorkGroupSizeZ_EXT", Default: 128},
	{Name: "MaxMeshViewCountEXT", Default: 4},
}

// Settings returns every limit, sorted by name.
func Settings() []Setting {
	settings := slices.Clone(meshSettings[:])
	for _, group := range limitArea.constants {
		for _, row := range group.values {
			for name := range strings.FieldsSeq(row.names) {
				name = strings.TrimPrefix(name, "gl_")
				if group.typ.IsScalar() {
					settings = append(settings, Setting{Name: name, Default: int(row.value[0])})
					continue
				}
				for i, axis := range [...]string{"X", "Y", "Z"} {
					settings = append(settings, Setting{strings.Replace(name+axis, "NV"+axis, axis+"_NV", 1), name + axis, int(row.value[i])})
				}
			}
		}
	}
	for i := range settings {
		settings[i].Key = cmp.Or(settings[i].Key, settings[i].Name)
	}
	slices.SortStableFunc(settings, func(a, b Setting) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(settings, func(a, b Setting) bool { return a.Name == b.Name })
}
