package hwp

import (
	"errors"

	"github.com/seogi/seogi/hwp/internal/model"
)

// A Problem is the reason why a file cannot be read or edited.
type Problem int

// The problems. The last three leave a document readable but not editable.
const (
	Empty          = Problem(model.Empty)          // no bytes at all
	Truncated      = Problem(model.Truncated)      // cut short, as by a broken download
	Damaged        = Problem(model.Damaged)        // HWP or HWPX, but malformed
	TooLarge       = Problem(model.TooLarge)       // beyond the limits on size or nesting
	Password       = Problem(model.Password)       // encrypted with a password
	DRM            = Problem(model.DRM)            // encrypted by a document security product
	HWP3           = Problem(model.HWP3)           // the format of Hangul 97 and earlier
	HWPML          = Problem(model.HWPML)          // the older XML format, .hml
	PDF            = Problem(model.PDF)            // a PDF
	DOCX           = Problem(model.DOCX)           // a Word document
	OtherOffice    = Problem(model.OtherOffice)    // another office format; Detail names it
	Unknown        = Problem(model.Unknown)        // none of the above
	Distribution   = Problem(model.Distribution)   // locked by its author (배포용)
	TrackedChanges = Problem(model.TrackedChanges) // holds tracked changes
	Signed         = Problem(model.Signed)         // an edit would void its signature
)

// A FileError says why a file cannot be read or edited.
type FileError struct {
	Kind   Problem
	Detail string // what was found, in English; may be empty
}

// Error names what the file is and what to do about it.
func (e *FileError) Error() string {
	what, remedy := e.Kind.explain()
	if e.Detail != "" {
		what += " (" + e.Detail + ")"
	}
	return what + ": " + remedy
}

func (p Problem) explain() (what, remedy string) {
	const (
		fetch   = "download or copy it again"
		convert = "open it in Hancom Office and save it as HWP or HWPX"
		ask     = "get the HWP or HWPX version of the form"
	)
	switch p {
	case Empty:
		return "the file is empty", fetch
	case Truncated:
		return "the file is cut short", fetch
	case Damaged:
		return "the file is damaged", fetch + ", or " + convert
	case TooLarge:
		return "the document is too large", "save the pages you need as a document of their own"
	case Password:
		return "the document is protected by a password", "open it in Hancom Office, remove the password and save it"
	case DRM:
		return "the file is locked by document security software (DRM)", "have it released, then use the released copy"
	case HWP3:
		return "the file is in the old HWP 3 format", convert
	case HWPML:
		return "the file is HWPML (.hml)", convert
	case PDF:
		return "the file is a PDF", ask
	case DOCX:
		return "the file is a Word document (DOCX)", ask + ", or " + convert
	case OtherOffice:
		return "the file is another kind of office document", ask
	case Distribution:
		return "the document is for distribution only (배포용) and cannot be edited", "ask its author for an editable copy"
	case TrackedChanges:
		return "the document has tracked changes and cannot be edited", "accept or reject them in Hancom Office, turn tracking off and save it"
	case Signed:
		return "the document is signed, and an edit would void the signature", "ask its author for an unsigned copy"
	default:
		return "the file is neither HWP nor HWPX", "check that it is the file you meant"
	}
}

// fileError turns the error of a codec into its public form.
func fileError(err error) error {
	if e, ok := errors.AsType[*model.Error](err); ok {
		return &FileError{Kind: Problem(e.Problem), Detail: e.Detail}
	}
	return err
}
