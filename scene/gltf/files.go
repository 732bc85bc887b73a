package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/blitless/blitless/internal/fserr"
)

// folder is where a model's files are. With no file system it is a folder of
// the operating system.
type folder struct {
	fsys fs.FS
	dir  string
}

// resolve turns a slash-separated relative path into a file's name.
func (f *folder) resolve(relative string) (string, error) {
	if f.fsys == nil {
		// Not cleaned: ".." must climb from where a linked folder really is.
		return f.dir + filepath.FromSlash(relative), nil
	}
	name := path.Join(f.dir, relative)
	if !fs.ValidPath(name) {
		return "", errors.New("it lies outside the folder that the model is confined to")
	}
	return name, nil
}

func (f *folder) stat(name string) (fs.FileInfo, error) {
	if f.fsys == nil {
		return os.Stat(name)
	}
	return fs.Stat(f.fsys, name)
}

func (f *folder) read(name string) ([]byte, error) {
	if f.fsys == nil {
		return os.ReadFile(name)
	}
	return fs.ReadFile(f.fsys, name)
}

// readFile reads a file of the model's folder once, and charges it to the budget first.
func (l *loader) readFile(relative string) (data []byte, err error) {
	// The caller quotes the name. The error's own may hold control characters, or a server's paths.
	defer func() { err = fserr.Cause(err) }()
	if l.folder == nil {
		return nil, errors.New("the model refers to another file; set Options.FS, or embed it in a .glb")
	}
	name, err := l.folder.resolve(relative)
	if err != nil {
		return nil, err
	}
	if data, ok := l.files[name]; ok {
		return data, nil
	}
	if l.opts.OnRead != nil {
		l.opts.OnRead(name)
	}
	info, err := l.folder.stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // a pipe or a device might never end
		return nil, errors.New("it is not a regular file")
	}
	if err := l.countInput(info.Size()); err != nil {
		return nil, err
	}
	if info.Size() > 0 { // some files of the kernel's claim to be empty, and block
		data, err = l.folder.read(name)
	}
	l.files[name] = data
	return data, err
}

// readURI returns the contents of a data URI or of a relative one.
func (l *loader) readURI(uri string) ([]byte, error) {
	if len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") {
		header, payload, _ := strings.Cut(uri, ",")
		if !strings.HasSuffix(strings.ToLower(header), ";base64") {
			return nil, errors.New("uri: a data URI must be in base64")
		}
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
		if err == nil {
			err = l.bytes.spend(int64(len(data)))
		}
		return data, under("uri", err)
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // a bare % is part of the name
	}
	name = strings.ReplaceAll(name, `\`, "/")
	first, _, _ := strings.Cut(name, "/")
	if first == "" || strings.Contains(first, ":") {
		return nil, fmt.Errorf("uri %.200q: only relative paths and data URIs are read; put the file beside the model", uri)
	}
	data, err := l.readFile(name)
	return data, under(fmt.Sprintf("uri %.200q", uri), err)
}

func (l *loader) buffer(i integer) ([]byte, error) {
	return once(l.buffers, "buffers", l.doc.Buffers, i, func(b *buffer) (data []byte, err error) {
		switch {
		case b.URI != "":
			if data, err = l.readURI(b.URI); err != nil {
				return nil, err
			}
		case i == 0 && l.bin != nil:
			data = l.bin
		default:
			return nil, errors.New("it has no uri, and is not a GLB's binary chunk")
		}
		if b.ByteLength > integer(len(data)) {
			return nil, fmt.Errorf("byteLength is %d, but there are only %d bytes; is the file truncated?", b.ByteLength, len(data))
		}
		l.bufferBytes += b.ByteLength
		return data[:b.ByteLength], nil
	})
}

// view returns a buffer view's bytes and stride.
func (l *loader) view(i integer) (data []byte, stride integer, err error) {
	v, err := lookup("bufferViews", l.doc.BufferViews, i)
	if err != nil {
		return nil, 0, err
	}
	if data, err = l.buffer(v.Buffer); err != nil {
		return nil, 0, within("bufferViews", i, err)
	}
	end := v.ByteOffset + v.ByteLength
	if end > integer(len(data)) {
		return nil, 0, fmt.Errorf("bufferViews[%d]: it ends at byte %d, but buffers[%d] has %d", i, end, v.Buffer, len(data))
	}
	return data[v.ByteOffset:end], v.ByteStride, nil
}
