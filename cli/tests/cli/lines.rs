//! `policy run` and `policy explain`

use crate::support::User;

#[test]
fn run_prints_what_the_model_would_see() {
    let cases = [
        ("echo hi", 0, "hi\n"),
        (
            "echo out; echo err >&2; exit 3",
            3,
            "out\n[stderr]\nerr\n[exit code: 3]\n",
        ),
        ("kill -9 $$", 137, "(no output)\n[killed by signal: SIGKILL]\n"),
        ("printf '\\033[2J'", 0, "\\u{1b}[2J\n"),
        (
            "grep x /dev/null",
            1,
            "(no output)\n(exit 1 = no matching lines — the command's documented meaning; report the result instead of investigating)\n[exit code: 1]\n",
        ),
        (
            "cat nope | sort",
            0,
            "[stderr]\ncat: nope: No such file or directory\n(exit 0, but that is the status of `sort`; `cat` failed: file-not-found)\n",
        ),
    ];
    for (line, status, text) in cases {
        let ran = User::new().policy(&["run", line]);
        assert_eq!((ran.status, ran.out.as_str()), (status, text));
    }
    let long = User::new().policy(&["run", "seq 200000"]);
    assert!(long.out.len() < 65_000 && long.out.contains("200000\n\n[output truncated"));
}

#[test]
fn explain_points_at_the_command() {
    let user = User::new();
    let underlined = |line: &str| {
        let out = user.policy(&["explain", line, "--exit", "1"]).out;
        let rows: Vec<_> = out.lines().skip_while(|row| !row.contains(line)).take(2).collect();
        let marked = rows[0]
            .chars()
            .zip(rows[1].chars())
            .skip(4)
            .filter(|(_, mark)| *mark != ' ');
        marked.map(|(c, _)| c).collect::<String>()
    };
    assert_eq!(underlined("cd é && grep x f"), "grep x f");
    assert_eq!(underlined("cd src && ./build && grep x f"), "./build");
    assert_eq!(underlined("cat f 2>/dev/null | grep x"), "cat f 2>/dev/null");

    user.policy(&["explain", "touch ran; grep x f", "--exit", "1"])
        .gives(0, &["benign", "builtin/exits-search.yml:", "gave exit 1"]);
    assert!(!user.path("ran").exists());
    let stderr = "bash: line 1: rg: command not found";
    user.policy(&["explain", "rg x", "--exit", "127", "--stderr", stderr])
        .gives(0, &["bash:command-not-found:rg", "blocker"]);
    assert!(
        !user
            .policy(&["explain", "TOKEN=abc123xyz ./x && grep x f"])
            .out
            .contains("abc123xyz")
    );
}
