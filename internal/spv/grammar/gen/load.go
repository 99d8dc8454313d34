package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// grammarFile is the layout of Khronos's JSON files, core and extended alike.
type grammarFile struct {
	Instructions []instruction
	Kinds        []kind                 `json:"operand_kinds"`
	Classes      []struct{ Tag string } `json:"instruction_printing_class"`
}

type needs struct {
	Capabilities, Extensions []string
	Version, LastVersion     string
}

type instruction struct {
	needs
	Opname, Class string
	Opcode        int
	Aliases       []string
	Operands      []operand
}

type operand struct{ Kind, Quantifier, Name string }

type kind struct {
	Kind, Category string
	Enumerants     []enumerant
	Bases          []string
}

type enumerant struct {
	needs
	Enumerant  string
	Value      number
	Aliases    []string
	Parameters []operand
}

// number is written as a JSON number, or as a string in decimal or hexadecimal.
type number uint32

func (n *number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseUint(strings.Trim(string(data), `"`), 0, 32)
	*n = number(value)
	return err
}

func load(path string) (grammarFile, error) {
	var file grammarFile
	data, err := os.ReadFile(path)
	if err != nil {
		return file, err
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return file, fmt.Errorf("%s: %w", path, err)
	}
	file.sort()
	return file, nil
}

func (f *grammarFile) sort() {
	slices.SortStableFunc(f.Instructions, func(a, b instruction) int { return a.Opcode - b.Opcode })
	for _, k := range f.Kinds {
		slices.SortStableFunc(k.Enumerants, func(a, b enumerant) int { return cmp.Compare(a.Value, b.Value) })
	}
}

// qualifyKinds prefixes the kinds that an extended set declares, because sets reuse names.
func (f *grammarFile) qualifyKinds(prefix string) {
	rename := func(operands []operand) {
		for i, o := range operands {
			if slices.ContainsFunc(f.Kinds, func(k kind) bool { return k.Kind == o.Kind }) {
				operands[i].Kind = prefix + o.Kind
			}
		}
	}
	for _, in := range f.Instructions {
		rename(in.Operands)
	}
	for _, k := range f.Kinds {
		for _, e := range k.Enumerants {
			rename(e.Parameters)
		}
	}
	for i := range f.Kinds {
		f.Kinds[i].Kind = prefix + f.Kinds[i].Kind
	}
}
