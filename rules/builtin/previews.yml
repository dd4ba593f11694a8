# yaml-language-server: $schema=../../schema/policy.schema.json
# What is harmless in a call. Programs and flags are always kept, and all that is not listed here becomes `…`.
previews:
  takeFiles: [cd, pushd, ls, tree, cat, tac, nl, head, tail, wc, less, more, bat, file, stat, du, df, mkdir, rmdir, touch,
    cp, mv, rm, ln, tee, chmod, chown, diff, cmp, comm, sort, uniq, cut, paste, realpath, readlink, dirname, basename, md5sum, sha1sum,
    sha256sum, shasum, gzip, gunzip, zcat, xxd, hexdump, od, strings, which, type, command, whereis, Set-Location, Push-Location,
    Get-ChildItem, Get-Content, Get-Item, Remove-Item, Copy-Item, Move-Item, Test-Path]

  takeSources: [pytest, unittest, mypy, pyright, black, isort, flake8, pylint, py_compile, compileall, json.tool, tsc, eslint, prettier,
    jest, mocha, gcc, g++, cc, c++, clang, clang++, rustc, rustfmt, gofmt, javac, rspec, rubocop, phpunit, prove, shellcheck]

  takePaths: [., source, '[', '[[', test, find, fd, tar, unzip, patch, bash, sh, zsh, dash, pwsh, git, make, gmake, cmake, ctest, ninja, meson, just,
    bazel, python, pypy, py, tox, nox, coverage, ruff, pre-commit, pip, uv, poetry, node, deno, bun, npm, pnpm, yarn, tsx, ts-node, biome,
    vitest, playwright, vite, webpack, esbuild, cargo, go, golangci-lint, java, mvn, mvnw, gradle, gradlew, dotnet, ruby, rake, php,
    composer, perl, swift, dart, flutter, mix]

  takeValues: [config, configure, set, login, auth, secret, secrets, user-secrets, token, credential, remote, publish, nuget]

  extensions: [py, pyi, ipynb, js, mjs, cjs, jsx, ts, mts, cts, tsx, vue, svelte, rs, go, c, h, cc, cpp, hpp, java, kt, kts, scala, cs,
    csproj, sln, env, rb, php, pl, t, swift, dart, ex, exs, lua, sh, bash, ps1, sql, html, css, scss, md, rst, txt, csv, tsv, log, json, jsonl,
    yml, yaml, toml, xml, ini, cfg, conf, lock, gradle, proto, tf, patch, diff, jar, o, a, so, tar, gz, tgz, zip, whl, png, svg, pdf]

  # A word that people choose as a password has no place here, however common it is: `admin`, `root`, `secret`, `master`.
  words: [
    # Subcommands and targets.
    account, add, all, analyze, api, apply, audit, auth, bench, blame, branch, build, bundle, cache, cancel, check, checkout, checks,
    cherry-pick, ci, clean, clippy, clone, close, commit, compile, compose, config, configure, connect, container, copy, cp, create,
    delete, deploy, describe, destroy, dev, diff, disable, doc, doctor, down, download, e2e, edit, enable, env, exec, export, fetch, fix,
    fmt, format, freeze, generate, get, grep, help, image, images, import, info, init, inspect, install, issue, kill, link, lint, list,
    load, lock, log, login, logout, logs, ls, merge, migrate, mod, mv, network, new, open, outdated, pack, package, pip, plan, pods, pop,
    pr, preview, prune, ps, publish, pull, push, put, rebase, release, reload, remote, remove, rename, repo, reset, restart, restore,
    revert, rm, run, save, scan, search, secrets, serve, server, service, set, setup, show, start, stash, status, stop, switch, sync, tag,
    test, tidy, tool, tree, typecheck, uninstall, unset, up, update, upgrade, upload, use, validate, venv, verify, version, vet, view,
    volume, watch, workspace, worktree,
    # Flags that are whole words after one dash.
    classpath, count, cover, empty, iname, ipath, jar, json, maxdepth, mindepth, mtime, name, newer, not, out, passin, passout, path,
    print, print0, race, size, storepass, tags, timeout, type, var, wall, werror, wextra,
    # Folders, branches and the usual values of flags.
    app, backend, bin, client, debug, dist, docs, examples, 'false', frontend, head, lib, localhost, main, none, 'null', origin, packages,
    production, scripts, short, src, target, tests, 'true', web,
    # What messages say, of a token as of anything else.
    address, already, argument, attribute, cannot, changed, command, connection, could, data, denied, directory, does, error, errors,
    exception, exists, exit, expected, expired, fail, failed, failure, fatal, file, files, found, from, function, given, have, header,
    incorrect, input, invalid, length, line, message, mismatch, missing, module, must, needed, number, object, option, output, passed,
    permission, please, provided, read, refused, rejected, request, required, response, result, return, revoked, signature, specified,
    string, such, supplied, syntax, text, that, this, time, traceback, unable, undefined, unexpected, unknown, usage, user, value,
    warning, with, write, wrong]

  pathKeys: [path, paths, file, files, file_path, filePath, filename, notebook_path, absolute_path, dir, dir_path, directory, cwd, workdir]

  frames: ['File "']
