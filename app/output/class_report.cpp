#include "output/class_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "command_line/help.hpp"
#include "io/output_file.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "pictures/strings.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

struct FaultGroup {
  std::string heading;
  /// Failures come first, then what did not run, and then the passes.
  int rank = 0;
  std::vector<const Submission*> members{};
};

FaultGroup group_of(const Submission& program) {
  if (!program.result) return {"not run", 1};
  const hunt::Report& report = program.result->report;
  if (!report.failure)
    return {report.was_too_busy ? "passed, but could not be timed" : "passed", 2};
  if (report.recognition) return {report.recognition->mistake->id};
  for (const hunt::Insight& finding : report.findings) {
    if (!finding.heading.empty()) return {finding.heading};
  }
  const std::string verdict = hunt::verdict_words(*report.failure, program.result->allowance);
  return {verdict.substr(0, verdict.find_first_of(",:"))};
}

std::vector<FaultGroup> groups_of(const std::vector<Submission>& programs) {
  std::vector<FaultGroup> groups;
  for (const Submission& program : programs) {
    const FaultGroup own = group_of(program);
    const auto known = std::ranges::find(groups, own.heading, &FaultGroup::heading);
    (known == groups.end() ? groups.emplace_back(own) : *known).members.push_back(&program);
  }
  std::ranges::stable_sort(groups, {}, [](const FaultGroup& group) {
    return std::pair(group.rank, -std::ssize(group.members));
  });
  return groups;
}

std::string remark_on(const Submission& program) {
  if (!program.result) return program.complaint;
  const hunt::Report& report = program.result->report;
  if (!report.failure)
    return "No failure in " + text::counted(report.coverage.total(), "input") + ".";
  std::string remark = report.diagnosis.empty()
                           ? hunt::verdict_words(*report.failure, program.result->allowance) + "."
                           : report.diagnosis;
  for (const hunt::Insight& finding : report.findings) remark += ' ' + finding.sentence;
  return remark;
}

std::string page_of(const std::vector<FaultGroup>& groups, const std::string& title) {
  using pictures::markup_text;
  std::string page = fmt::format(
      "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
      "<meta name=\"viewport\" content=\"width=device-width\"><title>{0}</title>\n<style>"
      "body {{ font: 16px/1.5 system-ui; max-width: 64em; margin: 2em auto; padding: 0 1em }}"
      "td, th {{ text-align: left; vertical-align: top; padding: .3em 1.5em .3em 0 }}"
      "img {{ max-width: 100%; height: auto }} summary {{ cursor: pointer "
      "}}</style>\n<h1>{0}</h1>\n"
      "<table><tr><th>Outcome<th>Count<th>Programs\n",
      markup_text(title));
  std::string sections;
  for (int number = 0; const FaultGroup& group : groups) {
    page += fmt::format("<tr><td><a href=\"#group{}\">{}</a><td>{}<td>", ++number,
                        markup_text(group.heading), group.members.size());
    sections += fmt::format("<h2 id=\"group{}\">{}</h2>\n", number, markup_text(group.heading));
    for (const Submission* program : group.members) {
      page += markup_text(program->file) + "<br>";
      sections += fmt::format("<p><b>{}</b><br>{}</p>\n", markup_text(program->file),
                              markup_text(remark_on(*program)));
      if (!program->result || !program->result->report.failure) continue;
      // Each picture is a document of its own, so that its styles and ids stay apart.
      std::string address;
      for (const unsigned char byte : failure_picture(
               *program->result, *program->result->report.failure, pictures::Format::svg))
        address += byte < ' ' || byte > '~' ||
                           std::string_view("\"#%&<>").find(static_cast<char>(byte)) !=
                               std::string_view::npos
                       ? fmt::format("%{:02X}", byte)
                       : std::string(1, static_cast<char>(byte));
      sections += fmt::format(
          "<details{}><summary>The failing input</summary>"
          "<img alt=\"The right route\" src=\"data:image/svg+xml,{}\"></details>\n",
          program == group.members[0] ? " open" : "", address);
    }
  }
  return page + "</table>\n" + sections;
}

}  // namespace

void show_class(const std::vector<Submission>& programs, const Arguments& arguments) {
  const std::vector<FaultGroup> groups = groups_of(programs);
  if (arguments.has("json")) {
    const auto program_json = [](const Submission& program) {
      text::JsonObject json;
      json.text("file", program.file);
      return program.result
                 ? hunt_json(*program.result, json).close()
                 : json.text("status", "not_run").text("detail", program.complaint).close();
    };
    const auto group_json = [](const FaultGroup& group) {
      const auto name = [](const Submission* program) { return text::json_string(program->file); };
      return text::JsonObject()
          .text("outcome", group.heading)
          .raw("files", text::json_array(group.members, name))
          .close();
    };
    print(text::JsonObject()
              .raw("groups", text::json_array(groups, group_json))
              .raw("programs", text::json_array(programs, program_json))
              .close() +
          '\n');
  } else {
    std::size_t width = 0;
    for (const Submission& program : programs) width = std::max(width, program.file.size());
    for (const FaultGroup& group : groups) {
      print(fmt::format("{}{} ({})\n", &group == groups.data() ? "" : "\n",
                        text::printable(group.heading), group.members.size()));
      for (const Submission* program : group.members)
        print(hanging("  " + text::printable(program->file), std::min<int>(width + 4, 30),
                      text::printable(remark_on(*program))));
    }
  }
  std::vector<io::OutputFile> files;
  for (const std::string& path : arguments.texts("output"))
    files.push_back(
        {path, page_of(groups, arguments.required("ID") + ": " + arguments.required("FOLDER"))});
  io::write_files(files);
}

}  // namespace gridroute::app
