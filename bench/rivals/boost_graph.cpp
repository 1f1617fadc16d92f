#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cstdint>
#include <memory>
#include <numbers>
#include <vector>

#include "rivals.hpp"

namespace gridroute::bench {
namespace {

using Vertex = std::uint32_t;
using Edges = std::vector<std::pair<Vertex, Vertex>>;
template <class EdgeData>
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, EdgeData,
                                                 boost::no_property, Vertex, Vertex>;

/// Boost.Graph's documented way to stop a search early.
struct Reached {
  double cost;
};

struct CountSteps : boost::default_bfs_visitor {
  std::vector<int>* steps;
  Vertex goal_cell;

  template <class Edge, class G>
  void tree_edge(Edge edge, const G& graph) const {
    const Vertex to = target(edge, graph);
    (*steps)[to] = (*steps)[source(edge, graph)] + 1;
    if (to / 2 == goal_cell) throw Reached{static_cast<double>((*steps)[to])};
  }
};

struct Weight {
  double cost;
};

struct StopAtGoal : boost::default_astar_visitor {
  const std::vector<double>* cost;
  Vertex goal;

  template <class G>
  void examine_vertex(Vertex vertex, const G&) const {
    if (vertex == goal) throw Reached{(*cost)[vertex]};
  }
};

/// The graph holds open cells only, and the search's arrays are kept between queries.
struct OctileGraph {
  explicit OctileGraph(const Grid& grid)
      : cols(grid.cols()), vertex_of(static_cast<std::size_t>(grid.rows()) * grid.cols()) {
    const auto is_open = [&](Cell at) {
      return grid.contains(at) && grid.terrain(at) == Terrain::open;
    };
    for (int i = 0; i < grid.rows() * cols; ++i) {
      vertex_of[i] = static_cast<Vertex>(cells.size());
      if (is_open({i / cols, i % cols})) cells.push_back({i / cols, i % cols});
    }
    Edges edges;
    std::vector<Weight> weights;
    for (const Cell from : cells) {
      for (int way = 0; way < 9; ++way) {
        const Cell to{from.row + way / 3 - 1, from.col + way % 3 - 1};
        if (to == from || !is_open(to) || !is_open({from.row, to.col}) ||
            !is_open({to.row, from.col})) {
          continue;
        }
        edges.emplace_back(vertex(from), vertex(to));
        weights.push_back({way % 2 == 0 ? std::numbers::sqrt2 : 1});
      }
    }
    graph = Graph<Weight>(boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(),
                          static_cast<Vertex>(cells.size()));
    cost.resize(cells.size());
    rank.resize(cells.size());
    colour.resize(cells.size());
  }

  [[nodiscard]] Vertex vertex(Cell cell) const { return vertex_of[cell.row * cols + cell.col]; }

  double search(Cell from, Cell to) {
    const auto estimate = [&](Vertex at) {
      const int down = std::abs(cells[at].row - to.row);
      const int across = std::abs(cells[at].col - to.col);
      return std::max(down, across) + (std::numbers::sqrt2 - 1) * std::min(down, across);
    };
    const auto by_vertex = [&](auto& values) {
      return boost::make_iterator_property_map(values.begin(), get(boost::vertex_index, graph));
    };
    try {
      boost::astar_search(graph, vertex(from), estimate,
                          boost::weight_map(get(&Weight::cost, graph))
                              .distance_map(by_vertex(cost))
                              .rank_map(by_vertex(rank))
                              .color_map(by_vertex(colour))
                              .visitor(StopAtGoal{{}, &cost, vertex(to)}));
    } catch (const Reached& reached) {
      return reached.cost;
    }
    return -1;
  }

  int cols;
  std::vector<Vertex> vertex_of;
  std::vector<Cell> cells;
  Graph<Weight> graph;
  std::vector<double> cost;
  std::vector<double> rank;
  std::vector<boost::default_color_type> colour;
};

}  // namespace

double boost_bfs(const std::string& text, int side) {
  const auto vertices = static_cast<Vertex>(2 * side * side);
  Edges edges;
  edges.reserve(std::size_t{4} * vertices);
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      for (int used = 0; used < 2; ++used) {
        for (const Cell to : {Cell{row, col + 1}, {row + 1, col}, {row, col - 1}, {row - 1, col}}) {
          if (to.row < 0 || to.col < 0 || to.row == side || to.col == side) continue;
          const int after = used + (text[to.row * (side + 1) + to.col] & 1);
          if (after > 1) continue;
          edges.emplace_back(2 * (row * side + col) + used, 2 * (to.row * side + to.col) + after);
        }
      }
    }
  }
  const Graph<boost::no_property> graph(boost::edges_are_sorted, edges.begin(), edges.end(),
                                        vertices, static_cast<Vertex>(edges.size()));
  std::vector<int> steps(vertices);
  try {
    boost::breadth_first_search(graph, 0, boost::visitor(CountSteps{{}, &steps, vertices / 2 - 1}));
  } catch (const Reached& reached) {
    return reached.cost;
  }
  return -1;
}

Pathfinder boost_astar(const Grid& grid) {
  return [graph = std::make_shared<OctileGraph>(grid)](Cell from, Cell to) {
    return graph->search(from, to);
  };
}

}  // namespace gridroute::bench
