// This program is built with the bindings of layouts.comp. It numbers every member of each
// block in turn, and prints the count and the blocks' bytes.
package main

import (
	"encoding/json"
	"os"
	"reflect"
)

var count int

func fill(v reflect.Value) {
	if set := v.Addr().MethodByName("Set"); set.IsValid() {
		columns := reflect.New(set.Type().In(0)).Elem()
		fill(columns)
		set.Call([]reflect.Value{columns})
		if !v.Addr().MethodByName("Columns").Call(nil)[0].Equal(columns) {
			panic("Columns does not undo Set")
		}
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				fill(field)
			}
		}
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i))
		}
	default:
		count++
		v.Set(reflect.ValueOf(count).Convert(v.Type()))
	}
}

func main() {
	var all struct {
		A     LayoutsStd140
		B     LayoutsStd430
		BRest [2]LayoutsPaddedVec3
		C     LayoutsScalar
		CRest [3]LayoutsLight2
	}
	fill(reflect.ValueOf(&all).Elem())
	json.NewEncoder(os.Stdout).Encode(map[string]any{
		"Words":   LayoutsSPIRV,
		"Count":   count,
		"Buffers": [...][]byte{LayoutsABinding: all.A.Bytes(), LayoutsBBinding: all.B.Bytes(all.BRest[:]), LayoutsCBinding: all.C.Bytes(all.CRest[:])},
		"Seen":    make([]byte, LayoutsSeenSize(count)),
	})
}
