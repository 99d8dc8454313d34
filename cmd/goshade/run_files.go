package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goshade/goshade/internal/base/fileio"
	"github.com/goshade/goshade/run"
)

type jsonText = json.RawMessage

// fileForm is what a file of values holds.
type fileForm uint8

const (
	unknownForm fileForm = iota
	rawForm
	jsonForm
	textForm // JSON, if anything
	pngForm
	jpegForm
	foreignForm // a format that is not read, and must not be taken for raw bytes
)

func formOfName(path string) fileForm {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".bin", ".raw":
		return rawForm
	case ".json":
		return jsonForm
	case ".txt":
		return textForm
	case ".png":
		return pngForm
	case ".jpg", ".jpeg":
		return jpegForm
	case ".csv", ".tsv", ".yaml", ".yml", ".toml", ".xml", ".npy", ".npz", ".gz", ".zip", ".zst", ".avif", ".bmp", ".dds", ".exr", ".gif",
		".hdr", ".heic", ".jxl", ".ktx", ".ktx2", ".pam", ".pbm", ".pfm", ".pgm", ".ppm", ".psd", ".qoi", ".svg", ".tga", ".tif", ".tiff", ".webp":
		return foreignForm
	}
	return unknownForm
}

// signatures are long enough that numbers will not start with one by chance.
var signatures = [...]struct {
	start string
	form  fileForm
}{
	{"\x89PNG\r\n", pngForm},
	{"GIF87a", foreignForm}, {"GIF89a", foreignForm}, {"\xabKTX ", foreignForm}, {"\x93NUMPY", foreignForm}, {"#?RADIANCE", foreignForm},
	{"DDS |\x00", foreignForm}, {"v/1\x01\x02", foreignForm}, {"II*\x00\x08\x00", foreignForm}, {"MM\x00*\x00\x00", foreignForm}, {"qoif\x00", foreignForm},
}

func formOfContents(data []byte) fileForm {
	for _, s := range signatures {
		if bytes.HasPrefix(data, []byte(s.start)) {
			return s.form
		}
	}
	if _, err := jpeg.DecodeConfig(bytes.NewReader(data)); err == nil {
		return jpegForm
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		if text := fileio.DecodeText(data); len(text) > 0 && !slices.ContainsFunc(text, func(b byte) bool { return b >= utf8.RuneSelf }) {
			data = text
		}
	}
	if utf8.Valid(data) && !bytes.ContainsFunc(data, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
		return textForm
	}
	return rawForm
}

// readValue reads JSON, @FILE, raw:FILE, zero:BYTES or zero:WxH.
func (c *console) readValue(text string) (any, error) {
	if path, ok := strings.CutPrefix(text, "@"); ok {
		return c.readValueFile(path)
	} else if path, ok := strings.CutPrefix(text, "raw:"); ok {
		return c.read(path)
	}
	size, ok := strings.CutPrefix(text, "zero:")
	if !ok {
		return jsonText(text), nil
	} else if strings.Contains(size, "x") {
		var m run.Image
		err := parseCounts(size, "zero:WxH[xLAYERS]", 2, &m.Width, &m.Height, &m.Layers)
		return m, err
	}
	n, err := strconv.ParseUint(size, 10, 31)
	if err != nil {
		return nil, fmt.Errorf("expected zero:BYTES, with fewer than 2 GiB, but got %q", text)
	}
	return make([]byte, n), nil
}

func (c *console) readValueFile(path string) (any, error) {
	data, err := c.read(path)
	if err != nil {
		return nil, err
	}
	form := formOfName(path)
	switch form {
	case unknownForm:
		form = formOfContents(data)
	case pngForm, jpegForm: // pictures are often misnamed
		if actual := formOfContents(data); actual == pngForm || actual == jpegForm {
			form = actual
		}
	}
	switch text := fileio.DecodeText(data); {
	case form == rawForm:
		return data, nil
	case form == pngForm:
		return decodePicture(path, "PNG", data, png.DecodeConfig, png.Decode)
	case form == jpegForm:
		return decodePicture(path, "JPEG", data, jpeg.DecodeConfig, jpeg.Decode)
	case form == jsonForm, form == textForm && json.Valid(text):
		return jsonText(text), nil
	case len(data) == 0:
		return nil, fmt.Errorf("%s is empty", path)
	case form == textForm:
		return nil, fmt.Errorf("%s is text, but not JSON; write it as JSON, such as [1, 2], or bind its bytes as they are with raw:%[1]s", path)
	}
	return nil, fmt.Errorf("%s is in a format that goshade does not read; convert it to JSON, PNG or JPEG, or bind its bytes as they are with raw:%[1]s", path)
}

func decodePicture(path, format string, data []byte, measure func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) (any, error) {
	const mostPixels = 1 << 28
	if size, err := measure(bytes.NewReader(data)); err == nil && int64(size.Width)*int64(size.Height) > mostPixels {
		return nil, fmt.Errorf("%s is too large, at %dx%d", path, size.Width, size.Height)
	}
	picture, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s as a %s: %w", path, format, err)
	}
	return picture, nil
}

// output is a file to write. An empty name stands for the picture, or for all results.
type output struct {
	name, path string
	form       fileForm
}

// outputs lists what -o and --save ask for, and refuses a suffix that cannot be obeyed.
func (a *runAction) outputs() (list []output, err error) {
	saves := a.saves
	if a.output != "" || len(saves) == 0 {
		saves = append(slices.Clip(saves), pair{"", a.output})
	}
	for _, save := range saves {
		o := output{save.name, save.value, formOfName(save.value)}
		suffix := strings.ToLower(filepath.Ext(o.path))
		switch {
		case o.form == textForm, suffix == "" && o.name == "":
			o.form = jsonForm
		case suffix == "", suffix == ".dat":
			o.form = rawForm
		case o.form == unknownForm, o.form == foreignForm:
			return nil, fmt.Errorf("cannot write %s: results are written as .json, .png, .jpg, or raw bytes as .bin", o.path)
		}
		clashes := func(other output) bool { return sameOutput(other.path, o.path) }
		if o.form == rawForm && o.name == "" {
			return nil, fmt.Errorf("raw bytes hold only one result, so name it: --save NAME=%s", o.path)
		} else if !isStandardOutput(o.path) && slices.ContainsFunc(list, clashes) {
			return nil, fmt.Errorf("two results would be written to %s", o.path)
		}
		list = append(list, o)
	}
	return list, nil
}

func (o output) isPicture() bool { return o.form == pngForm || o.form == jpegForm }

// writeResults writes no file unless it can make the contents of all.
func writeResults(c *console, path string, outputs []output, result *run.Result) (err error) {
	contents := make([][]byte, len(outputs))
	for i, o := range outputs {
		if contents[i], err = o.encode(result); err != nil {
			return inFile(path, err)
		}
	}
	for i, o := range outputs {
		if err := c.write(o.path, contents[i]); err != nil {
			return err
		}
	}
	return nil
}

func (o output) encode(result *run.Result) (data []byte, err error) {
	switch {
	case o.isPicture():
		return o.encodePicture(result)
	case o.form == rawForm:
		err = result.Read(o.name, &data)
		return data, err
	case o.name == "":
		data, err = result.MarshalJSON()
	default:
		err = result.Read(o.name, (*jsonText)(&data))
	}
	return append(data, '\n'), err
}

func (o output) encodePicture(result *run.Result) ([]byte, error) {
	picture, err := result.Image(o.name)
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	if o.form == pngForm {
		err = png.Encode(&encoded, picture)
		return encoded.Bytes(), err
	}
	narrow, ok := picture.(*image.NRGBA)
	if !ok {
		return nil, fmt.Errorf("the picture for %s has more than the 8 bits a channel that a JPEG holds; write a PNG", o.path)
	}
	for alpha := 3; alpha < len(narrow.Pix); alpha += 4 { // a JPEG has none, and the encoder would multiply by it
		narrow.Pix[alpha] = math.MaxUint8
	}
	err = jpeg.Encode(&encoded, narrow, &jpeg.Options{Quality: 95})
	return encoded.Bytes(), err
}
