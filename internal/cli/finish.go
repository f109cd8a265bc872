package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
)

// finishFlags say what is done to a document once its values are written.
type finishFlags struct {
	seal, signer, photo string
	stripGuides         bool
}

func (a *app) addFinishFlags(cmd *cobra.Command, f *finishFlags) {
	flags := cmd.Flags()
	flags.StringVar(&f.seal, "seal", "", a.Text("float this `image` over your own (인) marks", "내 이름 뒤의 (인) 자리에 찍을 도장 `이미지`"))
	flags.StringVar(&f.signer, "signer", "", a.Text("whose seal it is: their `name`, or its key in the data", "날인자의 `이름`, 또는 그 이름이 든 데이터 항목"))
	flags.StringVar(&f.photo, "photo", "", a.Text("fit this `image` into the 사진 box", "사진 칸에 넣을 `이미지`"))
	flags.BoolVar(&f.stripGuides, "strip-guides", false, a.Text("remove the guide text that the form says to delete", "양식에서 지우라고 한 안내 문구를 지웁니다"))
}

// readFinish reads the images into opts.
func (a *app) readFinish(cmd *cobra.Command, f finishFlags, opts *seogi.Options) (err error) {
	if f.signer != "" && f.seal == "" {
		return a.misuse(cmd, a.Text("--signer says whose seal it is, so it needs --seal", "--signer는 도장의 주인을 밝히는 옵션이라 --seal과 함께 써야 합니다"))
	}
	opts.Signer, opts.StripGuides = f.signer, f.stripGuides
	if f.seal != "" {
		if opts.Seal, err = a.readFile(f.seal); err != nil {
			return err
		}
	}
	if f.photo != "" {
		opts.Photo, err = a.readFile(f.photo)
	}
	return err
}

func (r *fillReport) printFinish() {
	if r.Finish == nil {
		return
	}
	var done [][]string
	if at := r.Finish.Seals; len(at) > 0 {
		done = append(done, []string{r.Text("seal", "도장"), strings.Join(at, ", ")})
	}
	if at := r.Finish.Photos; len(at) > 0 {
		done = append(done, []string{r.Text("photo", "사진"), strings.Join(at, ", ")})
	}
	if n := r.Finish.Guides; n > 0 {
		done = append(done, []string{r.Text("guide passages removed", "지운 안내 문구"), strconv.Itoa(n)})
	}
	if len(done) > 0 {
		r.out.heading(r.Text("Finishing", "마무리"))
		r.out.columns(done, plain, green)
	}
}
