package batch

import (
	"io/fs"
	"iter"
	"path"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/locale"
)

var imageExtension = lazy.Regexp(`(?i)\.(?:png|jpe?g|gif|bmp|webp)$`)

// Photos finds each row's photo in a folder, by a pattern. Case and extension
// do not count, since people hand in whatever their camera made.
type Photos struct {
	folder  fs.FS
	pattern *Pattern
	// files and claims are by folded stem. Claims counts the rows that ask for one.
	files  map[string][]string
	claims map[string]int
}

// FindPhotos lists a folder, and sees which photos the rows ask for.
func FindPhotos(folder fs.FS, pattern string, rows iter.Seq[Row], survey Survey) (*Photos, error) {
	parsed, err := ParsePattern(imageExtension().ReplaceAllString(pattern, ""), survey.Sample, survey.Count)
	if err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	p := &Photos{folder, parsed, map[string][]string{}, map[string]int{}}
	for _, entry := range entries {
		if name := entry.Name(); imageExtension().MatchString(name) {
			stem := p.keyOf(name[:len(name)-len(path.Ext(name))])
			p.files[stem] = append(p.files[stem], name)
		}
	}
	index := 0
	for row := range rows {
		p.claims[p.wanted(index, row.Data)]++
		index++
	}
	return p, nil
}

func (p *Photos) keyOf(text string) string {
	return fold(safeStem(imageExtension().ReplaceAllString(text, "")))
}

func (p *Photos) wanted(index int, data form.Record) string {
	return p.keyOf(p.pattern.expand(index, data))
}

// Of returns the photo of the record at an index, or why it gets none. A photo
// that namesakes share is nobody's: the wrong face is worse than an empty box.
func (p *Photos) Of(index int, data form.Record, lang locale.Language) ([]byte, *form.Notice) {
	stem := p.wanted(index, data)
	switch files := p.files[stem]; {
	case len(files) == 0:
		return nil, &form.Notice{Code: "photo-missing", Message: lang.Text("the folder has no photo for this row", "이 행의 사진 파일이 폴더에 없습니다")}
	case len(files) > 1:
		return nil, &form.Notice{Code: "photo-ambiguous", Message: lang.Text(
			"the folder has several photos for this row; keep one", "이 행의 사진 파일이 여러 개입니다. 하나만 남겨 주세요")}
	case p.claims[stem] > 1:
		return nil, &form.Notice{Code: "photo-ambiguous", Message: lang.Text(
			"another row asks for the same photo; name the photos by a column that differs", "다른 행과 사진 파일 이름이 같습니다. 행마다 다른 열로 사진 이름을 지어 주세요")}
	}
	photo, err := fs.ReadFile(p.folder, p.files[stem][0])
	if err != nil {
		return nil, &form.Notice{Code: "photo-unreadable", Message: lang.Text("this row's photo could not be read", "이 행의 사진 파일을 읽지 못했습니다")}
	}
	return photo, nil
}
