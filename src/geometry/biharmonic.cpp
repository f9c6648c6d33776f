// Jacobson, Baran, Popović and Sorkine, "Bounded Biharmonic Weights for Real-Time Deformation",
// 2011, solved by a primal-dual active set. This is the only file that includes Eigen.
#include "geometry/biharmonic.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCholesky>
#include <Eigen/SparseCore>
#include <algorithm>

namespace pliant {
namespace {

using Matrix = Eigen::SparseMatrix<double>;
using Vector = Eigen::VectorXd;
using Columns = Eigen::MatrixXd;  // one for each handle
using Entries = std::vector<Eigen::Triplet<double>>;
using Permutation = Eigen::PermutationMatrix<Eigen::Dynamic>;
using Cholesky = Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<int>>;

// The active set may cycle, and its last rounds move weights by less than can be seen.
constexpr int most_rounds = 30;
constexpr double settled_change = 3e-3;

// A share of the diagonal that is added to it, so that an island which nothing holds has a
// solution.
constexpr double damping = 1e-13;

enum class Freedom : std::uint8_t { free, at_zero, at_one, pinned };

// The integral of the squared Laplacian, with cotangent weights and mixed Voronoi areas.
Matrix bending_energy(const TriangleMesh& mesh) {
  const auto size = static_cast<Eigen::Index>(mesh.vertices.size());
  Entries entries;
  Vector areas = Vector::Zero(size);
  for (const Triangle& triangle : mesh.triangles) {
    std::array<Vec2, 3> sides;  // each opposite its corner
    for (int i = 0; i < 3; ++i) {
      sides[i] = mesh.vertices[triangle[(i + 2) % 3]] - mesh.vertices[triangle[(i + 1) % 3]];
    }
    const double area = std::abs(cross(sides[1], sides[2])) / 2;
    std::array<double, 3> cotangents = {};
    for (int i = 0; i < 3; ++i) {
      cotangents[i] = -dot(sides[(i + 1) % 3], sides[(i + 2) % 3]) / (2 * area);
    }
    const bool is_obtuse = std::ranges::min(cotangents) < 0;
    for (int i = 0; i < 3; ++i) {
      const auto a = static_cast<int>(triangle[(i + 1) % 3]);
      const auto b = static_cast<int>(triangle[(i + 2) % 3]);
      const double weight = cotangents[i] / 2;
      entries.insert(entries.end(),
                     {{a, a, weight}, {b, b, weight}, {a, b, -weight}, {b, a, -weight}});
      if (is_obtuse) {
        areas[triangle[i]] += area / (cotangents[i] < 0 ? 2 : 4);
      } else {
        areas[a] += weight * dot(sides[i], sides[i]) / 4;
        areas[b] += weight * dot(sides[i], sides[i]) / 4;
      }
    }
  }
  Matrix laplacian(size, size);
  laplacian.setFromTriplets(entries.begin(), entries.end());
  const Vector inverse_areas = areas.unaryExpr([](double area) { return area > 0 ? 1 / area : 0; });
  const Matrix scaled = inverse_areas.asDiagonal() * laplacian;
  return laplacian * scaled;
}

Matrix total_energy(const TriangleMesh& mesh, std::span<const Anchor> anchors) {
  const Matrix bending = bending_energy(mesh);
  Entries entries;
  for (const Anchor& anchor : anchors) {
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        entries.emplace_back(anchor.corners[i], anchor.corners[j],
                             anchor.stiffness * anchor.shares[i] * anchor.shares[j]);
      }
    }
  }
  for (int vertex = 0; vertex < bending.rows(); ++vertex) {
    const double diagonal = bending.coeff(vertex, vertex);
    entries.emplace_back(vertex, vertex, diagonal > 0 ? damping * diagonal : 1);
  }
  Matrix springs(bending.rows(), bending.cols());
  springs.setFromTriplets(entries.begin(), entries.end());
  return bending + springs;
}

// Minimises over the free weights, with the others as they are.
void solve_free(const Matrix& energy, const Columns& pull, std::span<const Freedom> states,
                Columns& weights) {
  std::vector<int> free;
  std::vector<int> place(states.size());
  for (int vertex = 0; vertex < std::ssize(states); ++vertex) {
    if (states[vertex] == Freedom::free) {
      place[vertex] = static_cast<int>(free.size());
      free.push_back(vertex);
    }
  }
  const auto size = static_cast<int>(free.size());
  if (size == 0) {
    return;
  }
  Matrix reduced(size, size);
  reduced.reserve(energy.nonZeros());
  Columns target(size, pull.cols());
  for (int column = 0; column < size; ++column) {
    reduced.startVec(column);
    target.row(column) = pull.row(free[column]);
    for (Matrix::InnerIterator entry(energy, free[column]); entry; ++entry) {
      if (states[entry.index()] != Freedom::free) {
        target.row(column) -= entry.value() * weights.row(entry.index());
      } else if (place[entry.index()] <= column) {
        reduced.insertBack(place[entry.index()], column) = entry.value();
      }
    }
  }
  reduced.finalize();
  const Cholesky factors(reduced);
  if (factors.info() != Eigen::Success) {
    return;
  }
  const Columns solution = factors.solve(target);
  for (int i = 0; i < size; ++i) {
    weights.row(free[i]) = solution.row(i);
  }
}

// Holds weights that have left the bounds, and frees held ones that want to move inside.
void update_states(const Columns& slopes, std::span<Freedom> states, Columns& weights) {
  for (int vertex = 0; vertex < std::ssize(states); ++vertex) {
    Freedom& state = states[vertex];
    double& weight = weights(vertex, 0);
    const double slope = slopes(vertex, 0);
    if (state == Freedom::free && (weight <= 0 || weight >= 1)) {
      state = weight <= 0 ? Freedom::at_zero : Freedom::at_one;
      weight = std::clamp(weight, 0.0, 1.0);
    } else if ((state == Freedom::at_zero && slope < 0) ||
               (state == Freedom::at_one && slope > 0)) {
      state = Freedom::free;
    }
  }
}

// Minimises w'Ew / 2 - pull'w between 0 and 1 for one handle, from its minimum without bounds.
Columns minimise_bounded(const Matrix& energy, const Columns& pull, std::vector<Freedom> states,
                         Columns weights) {
  for (int round = 0; round < most_rounds; ++round) {
    update_states(energy * weights - pull, states, weights);
    const Columns before = weights;
    solve_free(energy, pull, states, weights);
    if ((weights - before).cwiseAbs().maxCoeff() < settled_change) {
      break;
    }
  }
  return weights.cwiseMax(0).cwiseMin(1);
}

}  // namespace

std::vector<std::vector<float>> bounded_biharmonic_weights(const TriangleMesh& mesh,
                                                           std::span<const Anchor> anchors,
                                                           std::span<const int> pins,
                                                           int handle_count) {
  // An order that keeps the factors sparse does so for any subset too, so it is found only once.
  const Matrix unordered = total_energy(mesh, anchors);
  Permutation vertex_at;
  Eigen::AMDOrdering<int>()(unordered, vertex_at);
  const Permutation order = vertex_at.inverse();
  const Matrix rows_ordered = order * unordered;
  const Matrix energy = rows_ordered * vertex_at;
  const auto& place = order.indices();

  const auto size = static_cast<int>(mesh.vertices.size());
  Columns pull = Columns::Zero(size, handle_count);
  for (const Anchor& anchor : anchors) {
    for (int i = 0; i < 3; ++i) {
      pull(place[anchor.corners[i]], anchor.handle) += anchor.stiffness * anchor.shares[i];
    }
  }
  std::vector<Freedom> states(size, Freedom::free);
  Columns unbounded = Columns::Zero(size, handle_count);
  for (int vertex = 0; vertex < size; ++vertex) {
    if (pins[vertex] != no_handle) {
      states[place[vertex]] = Freedom::pinned;
      unbounded(place[vertex], pins[vertex]) = 1;
    }
  }
  solve_free(energy, pull, states, unbounded);

  std::vector<std::vector<float>> result(handle_count, std::vector<float>(size));
  for (int handle = 0; handle < handle_count; ++handle) {
    const Columns weights =
        minimise_bounded(energy, pull.col(handle), states, unbounded.col(handle));
    for (int vertex = 0; vertex < size; ++vertex) {
      result[handle][vertex] = static_cast<float>(weights(place[vertex], 0));
    }
  }
  return result;
}

}  // namespace pliant
