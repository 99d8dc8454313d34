// Web serves a page that draws one Go shader twice: through WebGL 2 and through WebGPU. From the project's root:
//
//	go run ./examples/web
package main

import (
	"context"
	"embed"
	"encoding/json"
	"io/fs"
	"log"
	"net/http"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/translate"
)

//go:embed page
var files embed.FS

// translations holds each stage in each target: translations["wgsl"]["vert"].
type translations map[string]map[string]*translate.Result

func translateAll(ctx context.Context, folder string) (translations, error) {
	compiled, err := gosource.CompilePackage(ctx, folder, &gosource.Options{Optimize: goshade.ForSpeed})
	if err != nil {
		return nil, err
	}
	all := translations{"essl300": {}, "wgsl": {}}
	for target, stages := range all {
		for _, entry := range []string{"Cover", "Water"} {
			// In both APIs y points up, where Vulkan's points down.
			result, err := translate.To(ctx, target, compiled.Module, &translate.Options{Entry: entry, FlipY: true})
			if err != nil {
				return nil, err
			}
			stages[result.Map.Entry.Stage] = result
		}
	}
	return all, nil
}

func handler(shaders translations) http.Handler {
	page, _ := fs.Sub(files, "page") // the name is valid
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(page))
	mux.HandleFunc("/shaders.json", func(w http.ResponseWriter, _ *http.Request) {
		if err := json.NewEncoder(w).Encode(shaders); err != nil {
			log.Print(err)
		}
	})
	return mux
}

func main() {
	shaders, err := translateAll(context.Background(), "examples/web/ripples")
	if err != nil {
		log.Fatal(err)
	}
	const address = "localhost:8080"
	log.Print("open http://" + address)
	log.Fatal(http.ListenAndServe(address, handler(shaders)))
}
