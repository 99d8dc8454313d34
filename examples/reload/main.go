// Reload shows hot reloading: it compiles a shader, and again whenever the shader or one of
// its includes changes. A shader with errors leaves the last good module in use.
//
//	go run ./examples/reload examples/glsl lit.frag
package main

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"time"

	"github.com/goshade/goshade"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: reload FOLDER SHADER")
	}
	shader := &liveShader{files: os.DirFS(os.Args[1]), name: os.Args[2]}
	for range time.Tick(100 * time.Millisecond) { // a renderer would do this between frames
		switch code, err := shader.poll(context.Background()); {
		case err != nil:
			fmt.Println(err)
		case code != nil:
			fmt.Printf("rebuilding the pipeline from %d bytes of SPIR-V\n", len(code))
		}
	}
}

type liveShader struct {
	files  fs.FS
	name   string
	stamps map[string]time.Time // of the files that the last compilation read
}

// poll returns new SPIR-V if a source has changed, and nil if none has.
func (s *liveShader) poll(ctx context.Context) ([]byte, error) {
	now := maps.Clone(s.stamps)
	for path := range now {
		now[path] = s.modified(path)
	}
	if s.stamps != nil && maps.EqualFunc(now, s.stamps, time.Time.Equal) {
		return nil, nil
	}
	result, err := goshade.CompileFS(ctx, s.files, s.name, nil)
	s.stamps = map[string]time.Time{}
	for _, path := range result.Files {
		// A stamp from before the compilation catches a change made during it.
		stamp, known := now[path]
		if !known {
			stamp = s.modified(path)
		}
		s.stamps[path] = stamp
	}
	if err != nil {
		return nil, err
	}
	return result.Module.Encode()
}

func (s *liveShader) modified(path string) time.Time {
	info, err := fs.Stat(s.files, path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
