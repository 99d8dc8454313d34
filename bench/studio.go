package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/goshade/goshade/internal/studio"
)

// reportStudio times the way from a save to the new text for WebGL, as a page gets it, beside one run of glslc.
func (r *race) reportStudio(out io.Writer, w *workload) {
	var largest shader
	for _, s := range w.texts {
		if filepath.Ext(s.name) == ".frag" && len(s.text) > len(largest.text) {
			largest = s
		}
	}
	if largest.name == "" || r.err != nil {
		return
	}
	ours, err := r.timeSaves(largest)
	r.err = cmp.Or(r.err, err)
	peer := fastestPeer(r.against("compile", "glslc", largest.name, "-o", "out.spv")).time
	fmt.Fprintf(out, "from a save to the studio's page\t%s\t%s\t%s\n", milliseconds(ours), milliseconds(peer), ratio(float64(peer), float64(ours)))
}

func (r *race) timeSaves(s shader) (best time.Duration, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	path := filepath.Join(r.folder, "live.frag")
	r.write("live.frag", s.text)
	server := studio.New(ctx, studio.Options{Path: path})
	url, serve, err := server.Listen(0)
	if err != nil {
		return 0, err
	}
	go serve(ctx)        //nolint:errcheck // the requests would fail
	go server.Watch(ctx) //nolint:errcheck // they would time out
	events, err := http.Get(url + "events")
	if err != nil {
		return 0, err
	}
	defer events.Body.Close()
	lines := bufio.NewReader(events.Body)
	for run := range r.runs + 1 {
		mark, start := fmt.Sprint("// save ", run), time.Now()
		if err := os.WriteFile(path, fmt.Append(s.text, "\n", mark), 0o666); err != nil {
			return 0, err
		}
		for line := ""; !strings.Contains(line, mark); {
			if line, err = lines.ReadString('\n'); err != nil {
				return 0, err
			}
		}
		if err := fetchProgram(url); err != nil {
			return 0, err
		}
		if took := time.Since(start); run == 1 || took < best { // the first save may come before the watcher is ready
			best = took
		}
	}
	return best, nil
}

func fetchProgram(url string) error {
	response, err := http.Post(url+"program", "application/json", strings.NewReader("{}"))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = errors.New(string(text))
	}
	return err
}
