package studio

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"strings"
)

//go:embed page
var page embed.FS

const maxRequest = 64 << 20

// Listen opens a port on the loopback address; zero picks a free one. It returns the page's URL, and what serves it.
func (s *Studio) Listen(port int) (url string, serve func(context.Context) error, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
	if err != nil {
		return "", nil, err
	}
	host, token := listener.Addr().String(), rand.Text()
	return "http://" + host + "/" + token + "/", func(ctx context.Context) error {
		server := &http.Server{Handler: guard(host, token, s.routes())}
		defer context.AfterFunc(ctx, func() { server.Close() })()
		if err := server.Serve(listener); ctx.Err() == nil {
			return err
		}
		return nil
	}, nil
}

// guard keeps other sites out: they do not know the token, and a name of theirs that leads here is not the host.
func guard(host, token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		if r.Host != host || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			http.Error(w, "use the address that goshade studio printed", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		http.StripPrefix("/"+token, next).ServeHTTP(w, r)
	})
}

func (s *Studio) routes() http.Handler {
	files, _ := fs.Sub(page, "page") // the name is valid
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /events", s.events)
	for name, handler := range map[string]http.Handler{
		"program": call(s.program), "draw": call(s.draw), "texture": call(s.texture), "trace": call(s.trace),
		"output": call(s.output), "export": call(s.export), "graph": call(s.view), "edit": call(s.edit), "undo": call(s.undo),
	} {
		mux.Handle("POST /"+name, handler)
	}
	return mux
}

// call serves a function whose request and reply are JSON. Its error is the text of the reply.
func call[Request, Reply any](function func(context.Context, Request) (Reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if cause := recover(); cause != nil {
				http.Error(w, fmt.Sprint("internal error: ", cause), http.StatusInternalServerError)
			}
		}()
		var request Request
		var reply Reply
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(&request)
		if err == nil {
			reply, err = function(r.Context(), request)
		}
		if w.Header().Set("Content-Type", "application/json"); err == nil {
			err = json.NewEncoder(w).Encode(reply)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		}
	})
}

// events sends the state now and at each change, as server-sent events.
func (s *Studio) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		state, changed := s.snapshot()
		text, err := json.Marshal(state)
		if err == nil {
			fmt.Fprintf(w, "data: %s\n\n", text)
			err = http.NewResponseController(w).Flush()
		}
		if err != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}
