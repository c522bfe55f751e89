package report

import (
	"regexp"
	"runtime"
	"strings"
)

// Quote returns a word as the system's shell needs it: cmd.exe on Windows, and sh elsewhere.
func Quote(word string) string {
	if runtime.GOOS == "windows" {
		return quoteForCmd(word)
	}
	return quoteForSh(word)
}

var plainInSh = regexp.MustCompile(`^[\w./=:,+-]+$`)

func quoteForSh(word string) string {
	if plainInSh.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

var (
	plainInCmd = regexp.MustCompile(`^[\w./\\=:,+-]+$`)
	// A program's parser takes backslashes as escapes only before a double quote.
	innerQuote       = regexp.MustCompile(`(\\*)"`)
	finalBackslashes = regexp.MustCompile(`\\+$`)
)

// quoteForCmd quotes a word for the prompt of cmd.exe. There a line is read twice: by
// cmd.exe, and then by the program, which splits it into words.
func quoteForCmd(word string) string {
	if plainInCmd.MatchString(word) {
		return word
	}
	escaped := innerQuote.ReplaceAllString(word, `$1$1\"`)
	escaped = finalBackslashes.ReplaceAllString(escaped, `$0$0`)
	quoted := `"` + escaped + `"`
	// Between quotes, cmd.exe isRightOn only variables and the next quote.
	if strings.ContainsAny(word, `"%`) {
		return escapeForCmd(quoted)
	}
	return quoted
}

// escapeForCmd puts a caret before each character that cmd.exe would act on. A percent
// sign cannot be escaped, but a caret after it spoils the name of the variable.
func escapeForCmd(text string) string {
	var escaped strings.Builder
	var previous rune
	for _, r := range text {
		if previous == '%' || strings.ContainsRune(`"^&|<>()`, r) {
			escaped.WriteByte('^')
		}
		escaped.WriteRune(r)
		previous = r
	}
	return escaped.String()
}
