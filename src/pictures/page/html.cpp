#include "pictures/page/html.hpp"

#include <algorithm>

#include "embedded/page.hpp"
#include "pictures/still/svg.hpp"
#include "pictures/strings.hpp"

namespace gridroute::pictures {
namespace {

constexpr double kNarrowestFigure = 260;
constexpr std::size_t kMaxPageParagraphBytes = 2000;
// Room for any judge's input, so that it can be copied from the page.
constexpr std::size_t kMaxPageListingBytes = std::size_t{4} << 20;

std::string element(const std::string& tag, std::string_view attributes, std::string_view text) {
  if (text.empty()) return {};
  return '<' + tag + std::string(attributes) + '>' +
         markup_text(shortened(text, kMaxPageParagraphBytes)) + "</" + tag + ">\n";
}

std::string colour_variables(bool dark) {
  std::string css = ":root{";
  for (std::size_t ink = 0; ink < kInks; ++ink) {
    const Swatch& colour = swatch(static_cast<Ink>(ink));
    css.append("--")
        .append(colour.name)
        .append(":")
        .append(hex_colour(dark ? colour.dark : colour.light)) += ';';
  }
  return css + '}';
}

}  // namespace

std::string page_css() {
  return colour_variables(false) + "\n@media (prefers-color-scheme:dark){" +
         colour_variables(true) + "}\n" + std::string(kPageStyle);
}

std::string page_around(const Sheet& sheet, std::string_view body) {
  std::string page = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
)";
  page += element("title", "", sheet.title);
  page += "<style>\n" + page_css() + "</style>\n</head>\n<body>\n<header>\n";
  page += element("h1", "", sheet.title) + element("p", " id=\"outcome\"", sheet.outcome);
  for (const std::string& note : sheet.notes) page += element("p", " class=\"note\"", note);
  page.append("</header>\n").append(body) += "<ul class=\"key\" aria-label=\"Key\">\n";
  for (const KeyEntry& entry : sheet.key) {
    page += "<li>" + svg_element(entry.icon) + markup_text(entry.meaning) + "</li>\n";
  }
  page += "</ul>\n";
  if (!sheet.profile.items.empty())
    page += "<div class=\"profile\">" + svg_element(sheet.profile, "Height along the route") +
            "</div>\n";
  if (!sheet.listings.empty()) {
    page += "<div class=\"listings\">\n";
    for (const Sheet::Listing& listing : sheet.listings) {
      // A parser drops one line feed after <pre>, which must not be the text's own.
      page += "<section>" + element("h2", "", listing.name) + "<pre tabindex=\"0\">\n" +
              markup_text(shortened(listing.text, kMaxPageListingBytes), true) +
              "</pre></section>\n";
    }
    page += "</div>\n";
  }
  return page + "</body>\n</html>\n";
}

std::string sheet_page(const Sheet& sheet) {
  double width = kNarrowestFigure;
  for (const Sheet::Panel& panel : sheet.panels) width = std::max(width, panel.drawing.size.x);
  std::string body = "<main class=\"figures\" style=\"--width:" + decimal(std::ceil(width)) +
                     "px;--count:" + std::to_string(sheet.panels.size()) + "\">\n";
  for (const Sheet::Panel& panel : sheet.panels) {
    body += "<figure><figcaption>" + element("h2", "", panel.name) +
            element("p", " class=\"note\"", panel.detail) + "</figcaption>\n" +
            svg_element(panel.drawing, panel.name.empty() ? sheet.title : panel.name) +
            "</figure>\n";
  }
  return page_around(sheet, body + "</main>\n");
}

}  // namespace gridroute::pictures
